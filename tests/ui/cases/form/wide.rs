use baml_schema::BamlSchema;

macro_rules! declare {
    ($($name:ident)*) => {
        #[derive(BamlSchema)]
        #[baml(constraint = "this.uzz is none")]
        struct Wide { $($name: Option<bool>,)* link: Link }

        #[derive(BamlSchema)]
        #[allow(non_camel_case_types)]
        enum Code { $($name,)* }
    };
}

declare! {
    tq aq bq cq dq eq gq hq jq kq lq mq nq oq pq qq rq sq uq tx ax bx cx dx ex gx hx jx kx lx mx nx ox px qx
    rx sx ux tz az bz cz dz ez gz hz jz kz lz mz nz oz pz qz rz sz uz tj aj bj cj dj ej gj hj jj kj lj mj nj
    oj pj qj rj sj uj tk ak bk ck dk ek gk hk jk kk lk mk nk ok pk qk rk sk uk tv av bv cv dv ev gv hv jv kv
    lv mv nv ov pv qv rv sv uv tw aw bw cw dw ew gw hw jw kw lw mw nw ow pw qw rw sw uw
}

// The cycle is reported in `Wide`.
#[derive(BamlSchema)]
struct Link {
    #[baml(constraint = "this != 'ajj'")]
    code: Code,
    back: Box<Wide>,
}

fn main() {}
