//! What the doubles do beyond the rules of their traits.

use kumiki_services::*;

const SHOT: SoundId = SoundId(1);

#[test]
fn a_tick_on_null_services_and_memory_input_allocates_nothing() {
    let mut game = Services::new().with_input(MemoryInput::new());
    kumiki_heap::assert_none(|| {
        game.input.next_tick();
        game.input.set_held(Action(255), true);
        assert!(game.input().pressed(Action(255)));
        assert_eq!(game.audio().play(SHOT), None);
        game.canvas()
            .sprite(Sprite::new(ImageId(0), [0.0, 0.0], [8.0, 8.0]));
        game.canvas()
            .text("score", [0.0, 0.0], TextStyle::new(16.0));
        game.collision()
            .insert(Body::new(1, Shape::circle([0.0, 0.0], 1.0)))
            .unwrap();
        assert_eq!(
            game.collision().ray([0.0, 0.0], [1.0, 0.0], Layers::ALL),
            Ok(None)
        );
        assert_eq!(game.storage().load("best").unwrap(), None);
    });
}

#[test]
fn services_chosen_at_run_time_fit_the_bundle() {
    let audio: Box<dyn Audio> = Box::new(RecordingAudio::new());
    let storage: Box<dyn Storage> = Box::new(MemoryStorage::new());
    let mut game = Services::new().with_audio(audio).with_storage(storage);
    conformance::audio(game.audio(), SHOT).unwrap();
    conformance::storage(game.storage()).unwrap();
}

#[test]
fn recorded_sounds_show_their_latest_settings_until_stopped() {
    let mut audio = RecordingAudio::new();
    let voice = audio.play_with(SHOT, Playback::new().pan(-3.0)).unwrap();
    audio.set_volume(voice, 0.5);
    audio.stop(voice);
    audio.set_volume(voice, 0.1);
    let [played] = audio.played() else {
        panic!("{audio:?}")
    };
    assert_eq!(
        (played.playback.volume, played.playback.pan, played.stopped),
        (0.5, -1.0, true)
    );
}

#[test]
fn a_voice_stays_stale_after_the_record_is_cleared() {
    let mut audio = RecordingAudio::new();
    let old = audio.play(SHOT).unwrap();
    audio.clear();
    let new = audio.play(SHOT).unwrap();
    audio.stop(old);
    assert_eq!(
        (
            audio.is_playing(old),
            audio.is_playing(new),
            audio.count(SHOT)
        ),
        (false, true, 1)
    );
}

#[test]
fn axes_are_clamped_and_outlast_the_tick() {
    let mut input = MemoryInput::new();
    input.set_axis(Axis(0), -4.0);
    input.set_axis(Axis(1), f32::NAN);
    input.set_pointer(Some([3.0, 4.0]));
    input.next_tick();
    assert_eq!(
        (input.axis(Axis(0)), input.axis(Axis(1)), input.pointer()),
        (-1.0, 0.0, Some([3.0, 4.0]))
    );
}

#[test]
fn each_probe_takes_the_next_scripted_answer() {
    let hit = Hit::new(9, Impact::new(0.5, [1.0, 0.0], [-1.0, 0.0]));
    let mut collision = ScriptedCollision::new();
    collision.queue_hits([]);
    collision.queue_hits([hit]);
    let mut hits = Vec::<ProbeHit>::new();
    collision
        .probe(
            &[Probe::new([0.0, 0.0], [2.0, 0.0], 1.0, Layers::ALL); 3],
            &mut hits,
        )
        .unwrap();
    assert_eq!(hits, [ProbeHit::new(1, hit)]);
}

#[test]
fn a_storage_error_says_what_to_do_or_where_to_look() {
    let mut storage = MemoryStorage::new();
    let refusal = storage.save("High Score", b"").unwrap_err();
    assert_eq!(
        refusal.to_string(),
        r#""High Score" cannot name a stored value; use 1 to 64 of a-z, 0-9, _ and -"#
    );
    storage.damage("best");
    let damage = storage.load("best").unwrap_err();
    assert_eq!(
        damage.to_string(),
        r#"the stored value "best" is damaged, and was set aside at best.damaged"#
    );
}

#[test]
fn fading_scales_alpha_and_survives_any_number() {
    let alphas =
        [0.5, 2.0, -1.0, f32::NAN].map(|opacity| Color::WHITE.with_alpha(200).faded(opacity).a);
    assert_eq!(alphas, [100, 200, 0, 0]);
}
