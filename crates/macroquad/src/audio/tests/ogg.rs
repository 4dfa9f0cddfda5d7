use super::*;

#[test]
fn an_ogg_with_a_skeleton_or_a_tag_or_joined_to_another_plays_whole() {
    let skeletons = ("two skeletons joined", oggs::SKELETON.repeat(2), 2);
    for (name, file, tones) in oggs::all().into_iter().chain([skeletons]) {
        for bus in [Bus::Effects, Bus::Music] {
            let (mut speaker, mixer) = speaker(1);
            speaker.load(OTHER, &file, bus).unwrap();
            for (playback, tones) in [(Playback::new(), tones), (LOOPING, 5)] {
                speaker.play_with(OTHER, playback);
                let heard = waves::rises(left(&mixer, RATE * 5 / 2));
                assert_eq!(heard.len(), tones * waves::WAVES, "{name}");
            }
        }
    }
}

#[test]
fn joined_files_that_cannot_be_played_are_refused_for_the_true_cause() {
    let plain = include_bytes!("../../../tests/sounds/tone.ogg").as_slice();
    let opus = [&plain[..28], b"OpusHead", &plain[36..]].concat();
    for (second, cause) in [(oggs::SKELETON, "48000 and 22050 Hz"), (&opus, "no Vorbis")] {
        let error = speaker(1).0.load_music(OTHER, &[plain, second].concat());
        assert!(error.unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn an_intro_plays_once_and_the_end_only_when_there_is_no_loop() {
    for bus in [Bus::Effects, Bus::Music] {
        let (mut speaker, mixer) = speaker(1);
        speaker.load(OTHER, oggs::INTRO, bus).unwrap();
        for (playback, hertz) in [
            (LOOPING, [880, 440, 440, 440]),
            (Playback::new(), [880, 440, 220, 0]),
        ] {
            speaker.play_with(OTHER, playback);
            assert_eq!(
                hertz.map(|_| 2 * waves::rises(left(&mixer, RATE / 2)).len()),
                hertz
            );
            speaker.stop_all();
        }
        speaker.play_with(OTHER, LOOPING.pitch(8.0)).unwrap();
        kumiki_heap::assert_none(|| hear::<20_000>(&mixer));
    }
}
