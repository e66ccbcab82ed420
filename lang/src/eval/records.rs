//! The natives that let the library take records whose members vary, as materials do.

use super::value::{Group, Value};
use super::{Evaluator, Outcome};
use crate::source::Span;

fn group(record: &Value) -> &Group {
    match record {
        Value::Record(group) => group,
        _ => unreachable!("the native's annotation makes this a record"),
    }
}

pub fn has(record: &Value, name: &str) -> bool {
    group(record).position(name).is_some()
}

/// `record` with each member of `like` that it lacks, taken from `defaults` if that has one.
pub fn filled(record: &Value, like: &Value, defaults: &Value) -> Value {
    let [record, like, defaults] = [record, like, defaults].map(group);
    let own: rustc_hash::FxHashSet<_> = record.names.iter().collect();
    let (mut names, mut items) = (record.names.clone(), record.items.clone());
    for (name, item) in like.names.iter().zip(&like.items).filter(|(name, _)| !own.contains(name)) {
        names.push(name.clone());
        items.push(defaults.position(name).map_or(item, |index| &defaults.items[index]).clone());
    }
    Value::Record(Group::new(names, items))
}

impl Evaluator<'_> {
    /// `change` of each member or item that is neither a record nor a list.
    pub(super) fn each(&mut self, whole: &Value, change: &Value, span: Span) -> Outcome<Value> {
        let (Value::Record(group) | Value::List(group)) = whole else {
            return self.call_value(change, whole.clone(), span);
        };
        let items = group.items.iter().map(|item| self.each(item, change, span)).collect::<Outcome<_>>()?;
        let group = Group::new(group.names.clone(), items);
        Ok(if matches!(whole, Value::List(_)) { Value::List(group) } else { Value::Record(group) })
    }
}
