//! How a field that need not have a value is written: left out, or null.

use crate::graph::{Absent, Field, Graph, Kind, NodeId, Null, Omission, StandIn};
use crate::json::JsonKinds;

/// A field with a key that the neutral schema does not require.
#[derive(Clone, Copy)]
pub(in crate::schema) struct Optional {
    pub class: NodeId,
    pub index: usize,
    pub absence: Absence,
}

/// What leaving a field out says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::schema) enum Absence {
    /// The same as null.
    Null,
    /// Its default, and null is free to say that too.
    Default,
    /// Its default, while null is a value of its own.
    DefaultBesideNull,
}

impl Optional {
    pub fn all(graph: &Graph) -> Vec<Optional> {
        let mut all = Vec::new();
        graph.ids().for_each(|class| all.append(&mut Optional::of(graph, class)));
        all
    }

    pub fn of(graph: &Graph, class: NodeId) -> Vec<Optional> {
        let fields = graph[class].kind.fields().iter().enumerate();
        let optional = |(index, field): (usize, &Field)| {
            let absence = match field.absent {
                _ if !graph[field.edge.to].takes_null() => Absence::Default,
                Absent::Reads(StandIn::Nothing) => Absence::DefaultBesideNull,
                // Null and absence are to mean the same, and the `Deserialize` behind it has a default for absence.
                Absent::Reads(StandIn::Null) if field.annotations.get("default").is_some() => Absence::Default,
                Absent::Reads(_) | Absent::Refused => Absence::Null,
                // The encoder has only null or absence to write for it, and it must come back as its default.
                Absent::Default if field.omission == Omission::Always => Absence::Default,
                Absent::Default => Absence::DefaultBesideNull,
            };
            Optional { class, index, absence }
        };
        fields.filter(|(_, field)| field.key.is_some() && !field.required).map(optional).collect()
    }

    pub fn field(self, graph: &Graph) -> &Field {
        &graph[self.class].kind.fields()[self.index]
    }

    /// Whether its type has a null that is not a choice beside other values: it is any JSON, or only null.
    pub fn is_null_inherent(self, graph: &Graph) -> bool {
        let field = self.field(graph);
        let node = &graph[graph.resolve(field.edge.to)];
        // In a string it has none to say that the field is left out.
        let needs_null = field.absent == Absent::Reads(StandIn::Nothing) && !node.takes_null();
        matches!(node.kind, Kind::Json(_)) && !needs_null || node.facts.accepts == JsonKinds::NULL
    }

    /// Makes it required, with null for no value.
    pub fn require(self, graph: &mut Graph) {
        self.set(graph, true, if self.absence == Absence::Default { Null::MeansDefault } else { Null::AsTyped });
    }

    /// Makes absence the way to give it no value.
    pub fn leave_out(self, graph: &mut Graph) {
        let omits_null = self.absence == Absence::Null && !self.is_null_inherent(graph);
        self.set(graph, false, if omits_null { Null::Omitted } else { Null::AsTyped });
    }

    pub fn set(self, graph: &mut Graph, required: bool, null: Null) {
        let field = &mut graph[self.class].kind.fields_mut()[self.index];
        (field.required, field.null) = (required, null);
    }
}
