//! Whether two texts of clean JSON hold one value.

use crate::json::{Limits, Repeats, Scanner, Stop, WideIntegers};

/// The order of keys does not count, and nor does the spelling of a scalar if the lengths agree.
pub(super) fn same_json(a: &str, b: &str) -> bool {
    a.len() == b.len() && same_value(a, b)
}

/// The same whatever their lengths, so that blanks do not count either.
pub(super) fn same_value(a: &str, b: &str) -> bool {
    a == b || normal_form(a).is_some_and(|a| Some(a) == normal_form(b))
}

/// A text that equal values share. A `Value` would serve too, at 72 bytes for each item.
fn normal_form(json: &str) -> Option<String> {
    let mut scanner = Scanner::new(json, Limits::NONE, Repeats::Ignore);
    let mut form = String::new();
    write(&mut scanner, &mut form).ok().map(|()| form)
}

fn write(scanner: &mut Scanner<'_>, form: &mut String) -> Result<(), Stop> {
    match scanner.peek() {
        b'[' => {
            form.push('[');
            let mut more = scanner.open(b']')?;
            while more {
                write(scanner, form)?;
                more = scanner.more(b']')?;
            }
            form.push(']');
        }
        b'{' => {
            let (mut members, mut more, start) = (Vec::new(), scanner.open(b'}')?, form.len());
            while more {
                let from = form.len() - start;
                write_scalar(scanner, form)?;
                scanner.colon()?;
                write(scanner, form)?;
                members.push(from..form.len() - start);
                more = scanner.more(b'}')?;
            }
            let unsorted = form.split_off(start);
            members.sort_unstable_by_key(|member| &unsorted[member.clone()]);
            form.push('{');
            form.extend(members.into_iter().map(|member| &unsorted[member]));
            form.push('}');
        }
        _ => write_scalar(scanner, form)?,
    }
    Ok(())
}

fn write_scalar(scanner: &mut Scanner<'_>, form: &mut String) -> Result<(), Stop> {
    let start = scanner.start();
    match scanner.tree(WideIntegers::Refuse) {
        Ok(value) => form.push_str(&value.to_string()),
        // A number that no `Value` holds is compared as it is written.
        Err(Stop) => {
            scanner.at = start;
            form.push_str(scanner.number()?);
        }
    }
    form.push(',');
    Ok(())
}
