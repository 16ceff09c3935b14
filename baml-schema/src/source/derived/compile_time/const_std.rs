//! What `const` code lacks: `for`, `?` and the comparison of strings.

/// `for` over a slice.
macro_rules! each {
    ($item:pat in $slice:expr => $body:block) => {{
        let mut remaining: &[_] = $slice;
        while let [head, rest @ ..] = remaining {
            remaining = rest;
            let $item = head;
            $body
        }
    }};
}

/// `?`
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(refused) => return Err(refused),
        }
    };
}

pub(super) use {attempt, each};

/// `a == b`
pub(super) const fn same(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    if a.len() != b.len() {
        return false;
    }
    while let ([x, rest_a @ ..], [y, rest_b @ ..]) = (a, b) {
        if *x != *y {
            return false;
        }
        (a, b) = (rest_a, rest_b);
    }
    true
}

/// `a < b`
pub(super) const fn precedes(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, rest_a @ ..], [y, rest_b @ ..]) = (a, b) {
        if *x != *y {
            return *x < *y;
        }
        (a, b) = (rest_a, rest_b);
    }
    !b.is_empty()
}
