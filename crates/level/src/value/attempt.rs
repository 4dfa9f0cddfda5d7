//! One reading of a component's data, and what it yields.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use hecs::{Component, Entity, EntityBuilderClone};

use super::Withheld;
use crate::prefab_name::{Names, PrefabName};

/// A component of any type.
pub(crate) trait AnyComponent: Any + Send + Sync {
    fn add_to(&self, builder: &mut EntityBuilderClone);
}

impl<T: Component + Clone> AnyComponent for T {
    fn add_to(&self, builder: &mut EntityBuilderClone) {
        builder.add(self.clone());
    }
}

/// One finished component, ready to be cloned into any number of bundles.
#[derive(Clone)]
pub(crate) struct Part {
    pub(super) component: Arc<dyn AnyComponent>,
    pub(crate) references: References,
}

impl Part {
    pub(crate) fn add_to(&self, builder: &mut EntityBuilderClone) {
        AnyComponent::add_to(&*self.component, builder);
    }

    pub(crate) fn get<T: Any>(&self) -> Option<&T> {
        (&*self.component as &dyn Any).downcast_ref()
    }
}

/// What some data names.
#[derive(Clone, Default)]
pub(crate) struct References {
    pub(crate) prefabs: Vec<PrefabName>,
    /// The ids of visible objects.
    pub(crate) objects: Vec<u32>,
    /// What the Tiled project's enums made of numbers.
    pub(crate) enum_names: Vec<Arc<str>>,
}

impl References {
    /// Those of all the parts, each once and in order.
    pub(crate) fn of<'a>(parts: impl Iterator<Item = &'a Part>) -> Arc<Self> {
        let mut all = Self::default();
        for part in parts {
            all.prefabs.extend_from_slice(&part.references.prefabs);
            all.objects.extend_from_slice(&part.references.objects);
        }
        all.prefabs.sort_unstable();
        all.prefabs.dedup();
        all.objects.sort_unstable();
        all.objects.dedup();
        Arc::new(all)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    /// To check the data, against the names of these prefabs.
    Check(&'a Names),
    /// To give data that has been checked the entities that objects have become.
    Link(&'a dyn Fn(u32) -> Option<Entity>),
}

/// What the game has said about a component's data.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub(crate) name: &'static str,
    pub(crate) ranges: BTreeMap<&'static str, RangeInclusive<f64>>,
    pub(crate) withheld: Arc<Withheld>,
}

/// One attempt at a component.
pub(super) struct Attempt<'a> {
    pub(super) rules: &'a Rules,
    pub(super) purpose: Purpose<'a>,
    /// Labels, such as `weapon.shots[2].angle`.
    pub(super) set_aside: Vec<String>,
    /// The label of a struct, and a field that it lacks.
    pub(super) missing: Vec<(String, &'static str)>,
    pub(super) references: RefCell<References>,
}

impl<'a> Attempt<'a> {
    pub(super) fn new(rules: &'a Rules, purpose: Purpose<'a>) -> Self {
        Self {
            rules,
            purpose,
            set_aside: Vec::new(),
            missing: Vec::new(),
            references: RefCell::default(),
        }
    }

    pub(super) fn is_first(&self) -> bool {
        self.set_aside.is_empty() && self.missing.is_empty()
    }

    /// Labels serve only checks and messages, and spawning should not allocate for them.
    pub(super) fn label(&self, label: std::fmt::Arguments<'_>) -> String {
        match self.purpose {
            Purpose::Check(_) => label.to_string(),
            Purpose::Link(_) => String::new(),
        }
    }
}
