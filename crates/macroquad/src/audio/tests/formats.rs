use super::*;

#[test]
fn every_format_loops_without_a_gap_as_an_effect_and_as_music() {
    for (name, file) in tones::all() {
        for load in [Speaker::load_sound, Speaker::load_music] {
            let (mut speaker, mixer) = speaker(1);
            load(&mut speaker, OTHER, &file).unwrap();
            speaker.play_with(OTHER, LOOPING);
            let heard = left(&mixer, RATE * 2);
            let rises = waves::rises(heard.iter().copied());
            assert_eq!(rises.len(), 4 * waves::WAVES, "{name}");
            // A wave is 100.2 frames long. Lossy codecs bend the ones at the seam a little.
            let mut lengths = rises.windows(2).map(|pair| pair[1] - pair[0]);
            assert_eq!(
                lengths.find(|length| !(97..=103).contains(length)),
                None,
                "{name}"
            );
            let peak = heard.into_iter().fold(0.0, f32::max);
            assert!((0.46..0.56).contains(&peak), "{name}: {peak}");
        }
    }
}

#[test]
fn music_fades_into_itself_starts_from_its_beginning_and_allocates_nothing() {
    for (name, file) in tones::all() {
        let (mut speaker, mixer) = speaker(4);
        speaker.load_music(OTHER, &file).unwrap();
        let mut voice = speaker.play_with(OTHER, LOOPING).unwrap();
        let beginning = hear::<500>(&mixer);
        kumiki_heap::assert_none(|| {
            for _ in 0..5 {
                speaker.fade_out(voice, 9.0);
                voice = speaker.play_with(OTHER, LOOPING.pitch(8.0)).unwrap();
                hear::<4000>(&mixer);
                assert!(speaker.is_playing(voice), "{name}");
            }
            speaker.stop_all();
            hear::<30_000>(&mixer);
            speaker.play(OTHER);
        });
        assert_eq!(hear(&mixer), beginning, "{name}");
    }
}

#[test]
fn an_extensible_header_is_read() {
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: RATE,
        bits_per_sample: 24,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Vec::new();
    let mut writer = hound::WavWriter::new(Cursor::new(&mut file), spec).unwrap();
    [1 << 22, -1 << 21]
        .into_iter()
        .for_each(|sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    assert_eq!(file[20..22], [0xfe, 0xff]);
    let (mut speaker, mixer) = speaker(1);
    speaker.load_sound(OTHER, &file).unwrap();
    speaker.play(OTHER);
    assert_eq!(hear(&mixer), [[0.5, -0.25]]);
}

#[test]
fn with_no_voices_nothing_plays_but_files_are_still_checked() {
    let mut speaker = Speaker::open(0);
    let whole = wav(1, RATE, &[1; 100]);
    let ogg = include_bytes!("../../../tests/sounds/tone.ogg");
    let cut_ogg = if cfg!(feature = "vorbis") {
        "not a whole Ogg"
    } else {
        "feature `vorbis`"
    };
    let bad: [(&[u8], &str); _] = [
        (b"", "not a whole WAV"),
        (&whole[..whole.len() - 10], "not a whole WAV"),
        (&tones::wav(7, 8, 8000, None, b""), "encoding 7"),
        (&wav(3, RATE, &[1; 3]), "3-channel"),
        (&wav(1, 100, &[1]), "at 100 Hz"),
        (&wav(1, RATE, &[]), "no samples"),
        (&[&ogg[..28], b"OpusHead", &ogg[36..]].concat(), "no Vorbis"),
        (&ogg[..200], cut_ogg),
        (b"fLaC and no more", "not a whole Ogg Vorbis, MP3 or FLAC"),
    ];
    for (bytes, expected) in bad {
        let error = speaker.load_music(OTHER, bytes).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    speaker.load_sound(OTHER, &whole).unwrap();
    assert_eq!(speaker.play(OTHER), None);
}

#[test]
fn a_file_cut_anywhere_is_refused_or_plays_as_far_as_it_goes() {
    for (_, file) in tones::all() {
        for length in (0..60).chain((1..12).map(|part| file.len() * part / 12)) {
            let (mut speaker, mixer) = speaker(1);
            let loaded = speaker.load_music(OTHER, &file[..length]).is_ok();
            assert_eq!(
                speaker.play_with(OTHER, LOOPING.pitch(8.0)).is_some(),
                loaded
            );
            hear::<3000>(&mixer);
        }
    }
}
