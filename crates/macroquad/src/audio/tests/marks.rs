use super::*;

/// The test tone, of 11,025 frames at 22,050 Hz, with these comments.
fn flac(comments: &[&str]) -> Vec<u8> {
    let mut block = [0, comments.len() as u32].map(u32::to_le_bytes).concat();
    for comment in comments {
        block.extend((comment.len() as u32).to_le_bytes());
        block.extend(comment.bytes());
    }
    let header = (4 << 24 | block.len() as u32).to_be_bytes();
    let (start, rest) = include_bytes!("../../../tests/sounds/tone.flac").split_at(42);
    [b"ID3\x04\0\0\0\0\0\x01\0", start, &header, &block, rest].concat()
}

/// The first 30,000 frames of a loop. Every other frame of the mix is one of the file's.
fn looped(file: &[u8]) -> Vec<f32> {
    let (mut speaker, mixer) = speaker(1);
    speaker.load_music(OTHER, file).unwrap();
    speaker.play_with(OTHER, LOOPING);
    left(&mixer, 60_000).into_iter().step_by(2).collect()
}

#[test]
fn each_way_to_mark_a_loop_repeats_exactly_those_frames() {
    let plain = looped(&flac(&[]));
    let cases: [(&[&str], _); _] = [
        (&["LOOPSTART=1000"], 1000..11_025),
        (
            &["LoopLength=777", "TITLE=a=b", "loopstart= 1000"],
            1000..1777,
        ),
        (&["LOOP_START=0.2", "LOOP_END=0:00.3"], 4410..6615),
        (&["LOOPSTART=1000", "LOOPLENGTH=0"], 1000..11_025),
        (&["LOOPSTART=1000", "LOOPEND=99999"], 1000..11_025),
        (&["LOOPSTART=99999"], 0..11_025),
        (&["LOOPSTART=-5", "LOOPEND=NaN", "LOOPLENGTH"], 0..11_025),
    ];
    for (comments, repeat) in cases {
        let frames = (0..repeat.start).chain(repeat.cycle()).take(30_000);
        assert!(
            frames.map(|frame| plain[frame]).eq(looped(&flac(comments))),
            "{comments:?}"
        );
    }
}

#[test]
fn a_wav_repeats_the_loop_of_its_sampler_chunk() {
    let mut sampler = [0; 15];
    [sampler[7], sampler[11], sampler[12]] = [1, 2, 3];
    let samples = wav(1, RATE, &[0, 256, 512, 768, 1024]);
    let file = [
        &samples[..],
        b"smpl\x3c\0\0\0",
        &sampler.map(u32::to_le_bytes).concat(),
    ]
    .concat();
    let (mut speaker, mixer) = speaker(1);
    speaker.load_sound(OTHER, &file).unwrap();
    speaker.play_with(OTHER, LOOPING);
    assert_eq!(
        hear(&mixer).map(|frame| frame[0] * 128.0),
        [0.0, 1.0, 2.0, 3.0, 2.0, 3.0, 2.0]
    );
}
