//! The crate's field types, in the formats that a game saves its components in.

use ciborium::cbor;
use hecs::Entity;
use kumiki_level::{ObjectRef, Path, PrefabName};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Fields {
    paths: [Option<Path>; 3],
    prefab: PrefabName,
    door: ObjectRef,
    spares: [Option<ObjectRef>; 2],
}

fn fields() -> Fields {
    let points = [[0.1, 0.0], [30.0, 40.5], [-7.0, 1e7]];
    Fields {
        paths: [
            Some(Path::polygon(points)),
            Some(Path::polyline(points)),
            None,
        ],
        prefab: "岩".into(),
        door: Entity::from_bits(7 << 32 | 3).into(),
        spares: [None, Some(ObjectRef::default())],
    }
}

fn to_cbor(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).unwrap();
    bytes
}

fn from_cbor<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    ciborium::from_reader(bytes).ok()
}

#[test]
fn they_come_back_from_cbor_json_and_postcard() {
    let fields = fields();
    assert_eq!(from_cbor(&to_cbor(&fields)), Some(fields.clone()));
    let json = serde_json::to_string(&fields).unwrap();
    assert_eq!(serde_json::from_str::<Fields>(&json).unwrap(), fields);
    let bytes = postcard::to_allocvec(&fields).unwrap();
    assert_eq!(postcard::from_bytes::<Fields>(&bytes).unwrap(), fields);
    let empty = Path::polyline([[0.0; 2]; 0]);
    assert_eq!(from_cbor(&to_cbor(&empty)), Some(empty));
}

#[test]
fn they_come_back_from_inside_a_flattened_struct() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Outer {
        #[serde(flatten)]
        fields: Fields,
    }
    let outer = Outer { fields: fields() };
    assert_eq!(from_cbor(&to_cbor(&outer)), Some(outer));
}

#[test]
fn cloning_them_does_not_allocate() {
    let fields = fields();
    assert_eq!(kumiki_heap::assert_none(|| fields.clone()), fields);
    assert_eq!(size_of::<ObjectRef>(), 8);
}

#[test]
fn a_damaged_value_is_refused() {
    for path in [
        cbor!({ "points" => [[f32::NAN, 0.0]], "closed" => false }),
        cbor!({ "points" => [[f32::MIN, 0.0], [f32::MAX, 0.0]], "closed" => true }),
        cbor!({ "points" => [[0.0]], "closed" => false }),
        cbor!({ "points" => [[0.0, 0.0]] }),
        cbor!(null),
    ] {
        assert_eq!(from_cbor::<Path>(&to_cbor(&path.unwrap())), None);
    }
    // No entity has generation 0.
    for reference in [cbor!(3), cbor!(-1), cbor!("door"), cbor!([1, 1])] {
        assert_eq!(from_cbor::<ObjectRef>(&to_cbor(&reference.unwrap())), None);
    }
    assert_eq!(from_cbor::<PrefabName>(&to_cbor(&3)), None);
}

#[test]
fn no_cut_or_changed_byte_panics_or_gives_a_path_that_cannot_be_followed() {
    let bytes = to_cbor(&fields());
    for index in 0..bytes.len() {
        assert_eq!(from_cbor::<Fields>(&bytes[..index]), None);
        for byte in 0..=u8::MAX {
            let mut changed = bytes.clone();
            changed[index] = byte;
            for path in from_cbor::<Fields>(&changed)
                .iter()
                .flat_map(|f| &f.paths)
                .flatten()
            {
                assert!(path.point_at(77.0).iter().all(|n| n.is_finite()));
            }
        }
    }
}
