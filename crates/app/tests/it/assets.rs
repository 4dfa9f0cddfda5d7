use kumiki_app::Assets;

fn assets(paths: &[&'static str]) -> Assets {
    Assets::from_files(paths.iter().map(|path| (path, b"")))
}

#[test]
fn a_name_is_any_tail_that_only_one_file_of_its_kind_has() {
    let assets = assets(&[
        "art/coin.png",
        "sound/fx/coin.ogg",
        "sound/ui/back.wav",
        "sound/fx/back.wav",
    ]);
    let coin = assets.sound("coin").unwrap();
    for name in ["fx/coin", "sound/fx/coin", "coin.ogg"] {
        assert_eq!(assets.sound(name), Some(coin));
    }
    assert!(assets.image("coin").is_some() && assets.sound("ui/back").is_some());
    assert!(assets.mistakes().is_empty());

    assert_eq!(assets.sound("back"), None);
    let ambiguous =
        "the sound `back` could be sound/fx/back.wav or sound/ui/back.wav; give more of its path";
    assert_eq!(assets.mistakes(), [ambiguous]);
}

#[test]
fn a_whole_path_wins_over_a_tail() {
    let assets = assets(&["hero.png", "old/hero.png"]);
    assert_eq!(assets.path("hero").unwrap(), "hero.png");
}

#[test]
fn a_file_of_the_wrong_kind_is_named() {
    let assets = assets(&["sound/theme.ogg"]);
    assert!(!assets.has_music("theme"));
    let advice = "sound/theme.ogg is no music. Music is what lies in a folder called `music`";
    assert_eq!(assets.mistakes(), [advice]);
}

#[test]
fn a_plain_image_is_a_sheet_of_one_frame() {
    let assets = assets(&["rock.png"]);
    let rock = assets.sheet("rock").unwrap();
    assert_eq!(rock.animation("").frame(99), 0);
    assert!(assets.mistakes().is_empty());
    rock.animation("roll");
    assert_eq!(
        assets.mistakes(),
        ["there is no animation `roll`; there are none"]
    );
}

#[test]
fn neither_a_lookup_nor_a_mistake_made_again_allocates() {
    let assets = assets(&["sound/coin.ogg"]);
    let look = || {
        assets.mistake("prefab", "rokc", ["rock"]);
        (assets.sound("coin"), assets.sound("coyn"))
    };
    look();
    kumiki_heap::assert_none(look);
    assert_eq!(assets.mistakes().len(), 2);
}
