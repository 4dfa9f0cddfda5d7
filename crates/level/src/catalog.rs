//! The components that a game's data may use.

use std::any::{TypeId, type_name};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use hecs::Component;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::hint;
use crate::value::{Kind, Members, Node, Part, Table, Value, Withheld, members, variant_members};

/// A game's components, by the names that prefabs and levels know them by.
///
/// serde buffers `#[serde(flatten)]` fields and untagged or internally tagged enums. Inside those,
/// unknown fields and prefab names are not checked, and no prefab reference is found.
///
/// ```
/// # #[derive(Clone, serde::Deserialize)] struct Health { max: u32 }
/// # #[derive(Clone, serde::Deserialize)] struct Body { radius: f32 }
/// let mut catalog = kumiki_level::Catalog::new();
/// catalog.component::<Body>("body");
/// catalog.component::<Health>("health").requires("body").range("max", 1.0..=9999.0);
///
/// assert_eq!(catalog.get("health").unwrap().fields(), ["max"]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    types: BTreeMap<&'static str, ComponentType>,
    withheld: Arc<Withheld>,
    advice: Option<&'static str>,
}

impl Catalog {
    /// A catalog with no components.
    pub fn new() -> Self {
        Self::default()
    }

    /// Registers `T` under `name`.
    ///
    /// Spawning clones it, so keep lists and text in an `Arc` if spawning must not allocate.
    ///
    /// # Panics
    ///
    /// If the name or the type is registered already, or if the name is empty, is `mixins`, or has
    /// a dot or a space in it.
    #[track_caller]
    pub fn component<T>(&mut self, name: &'static str) -> &mut ComponentType
    where
        T: DeserializeOwned + Clone + Component,
    {
        self.add(ComponentType {
            data: Kind::of::<T>(name, self.withheld.clone()),
            id: TypeId::of::<T>(),
            fields: members::<T>().filter(|members| !members.is_enum),
            requirements: Vec::new(),
            show: |_| None,
        })
    }

    /// Apart from `component`, so that it is not compiled for each type.
    #[track_caller]
    fn add(&mut self, new: ComponentType) -> &mut ComponentType {
        let name = new.name();
        assert!(
            !["", "mixins"].contains(&name) && !name.contains(['.', ' ']),
            "`{name}` cannot be the name of a component"
        );
        if let Some(other) = self
            .iter()
            .find(|other| other.name() == name || other.id == new.id)
        {
            panic!(
                "cannot register `{name}`: its name or type is taken by `{}`",
                other.name()
            );
        }
        self.types.entry(name).or_insert(new)
    }

    /// Holds a component from a saved game, or from an inspector, to the [ranges](ComponentType::range)
    /// of the component called `name`. Whatever the name, each number must be finite.
    ///
    /// ```
    /// #[derive(Clone, serde::Serialize, serde::Deserialize)]
    /// struct Blast { size: f32 }
    ///
    /// let mut catalog = kumiki_level::Catalog::new();
    /// catalog.component::<Blast>("blast").range("size", 0.1..=10.0);
    /// assert!(catalog.check_numbers("blast", &Blast { size: 0.1 }).is_ok());
    /// assert!(catalog.check_numbers("view", &[0.0, f32::NAN]).is_err());
    /// assert_eq!(
    ///     catalog.check_numbers("blast", &Blast { size: 64.0 }).unwrap_err(),
    ///     "blast.size: 64 is out of range; it must be from 0.1 to 10",
    /// );
    /// ```
    ///
    /// # Errors
    ///
    /// What is wrong with the first number that fails, and its field.
    pub fn check_numbers(&self, name: &str, value: &impl Serialize) -> Result<(), String> {
        let none = BTreeMap::new();
        let ranges = self
            .get(name)
            .map_or(&none, |known| &known.data.rules.ranges);
        crate::value::check_numbers(value, ranges).map_err(|why| format!("{name}{why}"))
    }

    /// Keeps prefabs and levels from setting these fields of the struct `T`, or from choosing
    /// these variants of the enum `T`. Any other format, such as a saved game, still can.
    ///
    /// To designers it is as if they did not exist. That holds wherever `T` is used, as a component
    /// or at any depth inside one, and whether that is registered before this call or after it.
    ///
    /// Each field needs a serde default. Names are those that serde reads, and an alias must be
    /// listed too. For a field of a variant, write `"variant.field"`.
    ///
    /// ```
    /// #[derive(Clone, serde::Deserialize)]
    /// struct Health {
    ///     max: u32,
    ///     #[serde(default)]
    ///     lost: u32,
    /// }
    ///
    /// let mut catalog = kumiki_level::Catalog::new();
    /// catalog.component::<Health>("health");
    /// catalog.not_for_designers::<Health>(&["lost"]);
    /// assert_eq!(catalog.get("health").unwrap().fields(), ["max"]);
    /// ```
    ///
    /// # Panics
    ///
    /// If `T` has no such field or variant. Serde does not list those of a struct that has
    /// `#[serde(flatten)]` in it, or of an enum that is untagged or has a `tag`.
    #[track_caller]
    pub fn not_for_designers<T: DeserializeOwned>(&mut self, names: &[&'static str]) -> &mut Self {
        for &full in names {
            let (members, name) = match full.split_once('.') {
                Some((variant, field)) => (variant_members::<T>(variant), field),
                None => (members::<T>(), full),
            };
            let Some(members) = members.filter(|members| members.names.contains(&name)) else {
                let known = members
                    .map_or(&[][..], |members| members.names)
                    .iter()
                    .copied();
                panic!(
                    "{}: {}",
                    type_name::<T>(),
                    hint::unknown("field or variant", full, known)
                );
            };
            Arc::make_mut(&mut self.withheld).add(members, name);
        }
        for component in self.types.values_mut() {
            component.data.rules.withheld = self.withheld.clone();
        }
        self
    }

    /// Says how this game adds a component. It is told to whoever names one that is like no other.
    pub fn advise_adding(&mut self, advice: &'static str) {
        self.advice = Some(advice);
    }

    /// The component registered under `name`.
    pub fn get(&self, name: &str) -> Option<&ComponentType> {
        self.types.get(name)
    }

    /// Every component, in order of name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &ComponentType> + Clone {
        self.types.values()
    }

    /// What to tell someone who takes `name` for a component's.
    pub(crate) fn unknown(&self, name: &str) -> String {
        let known = self.types.keys().copied();
        let text = hint::unknown("component", name, known.clone());
        match self.advice {
            Some(advice) if hint::nearest_name(name, known).is_none() => {
                format!("{text}; {advice}")
            }
            _ => text,
        }
    }

    /// The pairs of a component that is present and one that it requires in vain.
    pub(crate) fn unmet(&self, has: impl Fn(&str) -> bool) -> Vec<(&'static str, &'static str)> {
        self.iter()
            .filter(|kind| has(kind.name()))
            .flat_map(|kind| {
                kind.requirements
                    .iter()
                    .map(|&sibling| (kind.name(), sibling))
            })
            .filter(|(_, sibling)| !has(sibling))
            .collect()
    }
}

/// One component in a [`Catalog`], with the rules that its data must keep.
#[derive(Clone, Debug)]
pub struct ComponentType {
    pub(crate) data: Kind,
    id: TypeId,
    fields: Option<Members>,
    requirements: Vec<&'static str>,
    show: fn(&Part) -> Option<serde_json::Value>,
}

impl ComponentType {
    /// Makes it an error to have this component without `sibling`, which may be registered later.
    pub fn requires(&mut self, sibling: &'static str) -> &mut Self {
        self.requirements.push(sibling);
        self
    }

    /// Makes it an error to give `field` a number outside `range`. Defaults are not checked.
    ///
    /// Dots reach into nested structs (`"shots.angle"`), and a range on a list holds for each item.
    /// For a component that is a bare number, such as `struct Speed(f32)`, the field is `""`.
    ///
    /// # Panics
    ///
    /// If the component is a struct, and `field` does not start with one of its fields.
    #[track_caller]
    pub fn range(&mut self, field: &'static str, range: RangeInclusive<f64>) -> &mut Self {
        let first = field.split('.').next().unwrap_or(field);
        let fields = self.fields();
        if self.is_struct() && !fields.contains(&first) {
            panic!(
                "{}: {}",
                self.name(),
                hint::unknown("field", first, fields.iter().copied())
            );
        }
        self.data.rules.ranges.insert(field, range);
        self
    }

    /// Lets [Tiled's classes](crate::Prefabs::write_tiled_project) show the serde default of a field
    /// that a prefab does not set. Only `Serialize` can tell it; otherwise they show a zero.
    ///
    /// # Panics
    ///
    /// If `T` is not this component's type.
    #[track_caller]
    pub fn show_defaults<T: Serialize + 'static>(&mut self) -> &mut Self {
        assert!(
            self.id == TypeId::of::<T>(),
            "`{}` is not a {}",
            self.name(),
            type_name::<T>()
        );
        self.show = |part| serde_json::to_value(part.get::<T>()?).ok();
        self
    }

    /// The name that it is registered under.
    pub fn name(&self) -> &'static str {
        self.data.rules.name
    }

    /// The fields that data may set, as declared, with their aliases. Empty unless it is a struct.
    pub fn fields(&self) -> &'static [&'static str] {
        (self.fields).map_or(&[], |fields| {
            self.data.rules.withheld.offered(fields.owner, fields.names)
        })
    }

    /// The components that it [`requires`](Self::requires).
    pub fn requirements(&self) -> &[&'static str] {
        &self.requirements
    }

    /// The [`range`](Self::range) of `field`, if it has one.
    pub fn range_of(&self, field: &str) -> Option<RangeInclusive<f64>> {
        self.data.rules.ranges.get(field).cloned()
    }

    /// All the fields of a finished component, if it [can tell them](Self::show_defaults).
    pub(crate) fn shown(&self, part: &Part) -> Option<serde_json::Value> {
        (self.show)(part)
    }

    /// Whether `true` and `false` switch it on and off, instead of being its value.
    pub(crate) fn is_struct(&self) -> bool {
        self.fields.is_some()
    }

    /// For a struct, `true` is short for a table that sets no field.
    pub(crate) fn expand_switch(&self, node: &mut Node) {
        if self.is_struct() && node.value == Value::Bool(true) {
            node.value = Value::Table(Table::new());
        }
    }

    pub(crate) fn is_switched_off(&self, node: &Node) -> bool {
        self.is_struct() && node.value == Value::Bool(false)
    }
}
