//! Constraints on values in locks, which the constraints may take too.

use super::{NONE, failed, failures, shown};
use baml_schema::BamlSchema;
use serde_json::json;
use std::cell::RefCell;
use std::sync::{Arc, Mutex, RwLock};

/// It only tries the lock, so that a held one fails the test and does not hang it.
fn is_even(lock: &Mutex<u32>) -> bool {
    lock.try_lock().expect("the lock is free").is_multiple_of(2)
}

#[test]
fn a_function_may_take_the_lock_that_it_is_given() {
    fn is_short(lock: &RwLock<Vec<Even>>) -> bool {
        lock.try_write().expect("the lock is free").len() < 3
    }

    fn is_set(cell: &RefCell<bool>) -> bool {
        *cell.borrow_mut()
    }

    #[derive(BamlSchema)]
    #[baml(constraint("is_even(this)", message = "odd"))]
    struct Even(Mutex<u32>);

    #[derive(BamlSchema)]
    struct Shared {
        #[baml(constraint("is_even(this)", message = "odd"), constraint("this < 9", message = "big"))]
        one: Arc<Mutex<u32>>,
        #[baml(each(constraint("is_even(this)", message = "odd")))]
        many: Option<Vec<Mutex<u32>>>,
        #[baml(constraint("is_short(this)", message = "long"))]
        nested: RwLock<Vec<Even>>,
        #[baml(constraint("is_set(this)", message = "unset"))]
        cell: RefCell<bool>,
    }

    assert_eq!(failures::<Shared>(json!({"one": 2, "many": [4], "nested": [6], "cell": true})), NONE);
    assert_eq!(
        failures::<Shared>(json!({"one": 9, "many": [2, 3], "nested": [2, 4, 5], "cell": false})),
        ["/one: big", "/one: odd", "/many/1: odd", "/nested/2: odd", "/nested: long", "/cell: unset"]
    );
}

#[test]
fn an_expression_may_reach_a_locked_field_again_through_its_holder() {
    #[derive(BamlSchema)]
    #[baml(refs(most = "u32"), constraint("this <= most", message = "over"))]
    struct Capped(u32);

    #[derive(BamlSchema)]
    struct Shared {
        #[baml(constraint("this == super.a and this == super.b", message = "differs"))]
        a: Arc<Mutex<u32>>,
        b: Arc<Mutex<u32>>,
        #[baml(each(constraint("this != super.list|length", message = "length")), bind(most = "this.list|length"))]
        list: Mutex<Vec<Capped>>,
    }

    assert_eq!(failures::<Shared>(json!({"a": 1, "b": 1, "list": [0, 1]})), NONE);
    let all = ["/a: differs", "/list/1: over", "/list/0: length"];
    assert_eq!(failures::<Shared>(json!({"a": 1, "b": 2, "list": [2, 3]})), all);
    let lock = Arc::new(Mutex::new(1));
    assert_eq!(shown(&failed(Shared { a: lock.clone(), b: lock, list: Mutex::default() }.check_constraints())), NONE);
}
