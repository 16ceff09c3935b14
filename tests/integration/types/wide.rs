//! Declarations with more members than the compile-time checks read at each field.

use super::assert_round_trip;
use baml_schema::{BamlSchema, Codec, ErrorKind};
use std::collections::HashMap;

/// Calls `$declare` with 133 names, in no order.
macro_rules! with_names {
    ($declare:ident) => {
        $declare! {
            tq aq bq cq dq eq gq hq jq kq lq mq nq oq pq qq rq sq uq tx ax bx cx dx ex gx hx jx kx lx mx nx ox px qx
            rx sx ux tz az bz cz dz ez gz hz jz kz lz mz nz oz pz qz rz sz uz tj aj bj cj dj ej gj hj jj kj lj mj nj
            oj pj qj rj sj uj tk ak bk ck dk ek gk hk jk kk lk mk nk ok pk qk rk sk uk tv av bv cv dv ev gv hv jv kv
            lv mv nv ov pv qv rv sv uv tw aw bw cw dw ew gw hw jw kw lw mw nw ow pw qw rw sw uw
        }
    };
}

fn kind<T: BamlSchema>(json: &str) -> Option<ErrorKind> {
    T::from_json(json).err().map(|error| error.kind())
}

#[test]
fn a_constraint_finds_every_member_by_name() {
    macro_rules! declare {
        ($($name:ident)*) => {
            #[derive(BamlSchema)]
            #[allow(non_camel_case_types)]
            enum Code { $($name,)* }

            #[derive(BamlSchema)]
            #[baml(constraint = "[this.aj, this.tq, this.uz, this.uw, this.a, this.aj_] == ['uz', 'aj', 'tq', 'uw', 'mk', 'mk']")]
            struct Codes { aj_: Code, $($name: Option<Code>,)* a: Code }
        };
    }
    with_names!(declare);
    assert_eq!(kind::<Codes>(r#"{"aj": "uz", "tq": "aj", "uz": "tq", "uw": "uw", "a": "mk", "aj_": "mk"}"#), None);
    assert_eq!(kind::<Codes>(r#"{"a": "mk", "aj_": "mk"}"#), Some(ErrorKind::Constraint));
}

#[test]
fn a_wide_generic_type_may_be_recursive_and_constrained() {
    #[derive(BamlSchema)]
    struct Id(u8);
    macro_rules! declare {
        ($($name:ident)*) => {
            #[derive(BamlSchema)]
            #[allow(non_camel_case_types)]
            enum Tree<T> { $($name(Box<Tree<T>>),)* Leaf { id: Id, value: T } }
        };
    }
    with_names!(declare);
    #[derive(BamlSchema)]
    struct Forest<T> {
        #[baml(constraint = "this != 'Leaf' or this.id.0 < 5")]
        first: Tree<T>,
    }
    assert_round_trip::<Forest<bool>>(r#"{"first":{"aj":{"uw":{"Leaf":{"id":9,"value":true}}}}}"#);
    assert_round_trip::<Forest<bool>>(r#"{"first":{"Leaf":{"id":1,"value":true}}}"#);
    assert_eq!(kind::<Forest<bool>>(r#"{"first":{"Leaf":{"id":9,"value":true}}}"#), Some(ErrorKind::Constraint));
}

#[test]
fn the_codec_reports_what_the_compiler_passes_over() {
    macro_rules! declare {
        ($($name:ident)*) => {
            #[derive(BamlSchema)]
            struct Wide<T> { $($name: Option<bool>,)* held: T }

            #[derive(BamlSchema, PartialEq, Eq, Hash)]
            #[allow(non_camel_case_types)]
            enum Key { $($name,)* Other(u8) }
        };
    }
    with_names!(declare);
    #[derive(BamlSchema)]
    struct Upload(Wide<Vec<u8>>);
    #[derive(BamlSchema)]
    struct Counts(HashMap<Key, u8>);
    assert_eq!(Codec::<Upload>::new().json_schema().unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(Codec::<Counts>::new().json_schema().unwrap_err().kind(), ErrorKind::Unsupported);
}
