// The browser's side of kumiki-macroquad: a clock, localStorage and Web Audio.
// Load it after macroquad's mq_js_bundle.js, and before calling load("game.wasm").
"use strict";
(function () {
    // Addresses above 2 GiB arrive as negative numbers.
    const view = (Type, address, length) => new Type(wasm_memory.buffer, address >>> 0, length);

    // An item holds one character for each byte.
    const ABSENT = -1;
    const FAILED = -2;
    function withKey(work) {
        return (key, keyLength, bytes, length) => {
            try {
                const name = new TextDecoder().decode(view(Uint8Array, key, keyLength));
                return work(name, view(Uint8Array, bytes, length || 0)) ?? 0;
            } catch (error) {
                console.warn(error);
                return FAILED;
            }
        };
    }

    let context, limiter;
    const buffers = new Map();
    const slots = [];
    // The time constant of a change in volume, in seconds. A sudden one is heard as a click.
    const SMOOTHING = 0.002;

    function audio() {
        if (!context) {
            context = new AudioContext();
            // Turns a loud mix down, as the desktop's mixer does, and leaves a quiet one alone.
            limiter = new DynamicsCompressorNode(context, { threshold: 0, knee: 0, ratio: 20, attack: 0 });
            limiter.connect(context.destination);
            // A page may make no sound until the player has touched it.
            for (const event of ["keydown", "mousedown", "touchend"]) {
                document.addEventListener(event, () => context.resume(), true);
            }
        }
        return context;
    }

    function setGains(slot, ...levels) {
        slots[slot]?.gains.forEach(({ gain }, side) => {
            gain.setTargetAtTime(levels[side], context.currentTime, SMOOTHING);
        });
    }

    function stop(slot) {
        setGains(slot, 0, 0);
        slots[slot]?.source.stop(context.currentTime + 5 * SMOOTHING);
        slots[slot] = undefined;
    }

    function start(slot, id, left, right, loop) {
        stop(slot);
        // Effects held back until the first touch would all come out at once.
        if (!loop && context.state !== "running" && !navigator.userActivation?.hasBeenActive) return;

        const source = new AudioBufferSourceNode(context, { buffer: buffers.get(id), loop: !!loop });
        const splitter = source.connect(context.createChannelSplitter(2));
        const merger = context.createChannelMerger(2);
        const gains = [left, right].map((gain) => new GainNode(context, { gain }));
        gains.forEach((gain, side) => splitter.connect(gain, side).connect(merger, 0, side));
        merger.connect(limiter);
        source.onended = () => {
            merger.disconnect();
            if (slots[slot]?.source === source) slots[slot] = undefined;
        };
        source.start();
        slots[slot] = { source, gains };
    }

    const functions = {
        kumiki_seconds: () => performance.now() / 1000,
        kumiki_is_fullscreen: () => document.fullscreenElement !== null,

        kumiki_storage_read: withKey((key, bytes) => {
            const item = localStorage.getItem(key);
            if (item === null) return ABSENT;
            if (item.length === bytes.length) bytes.set(item.split("").map((c) => c.charCodeAt(0)));
            return item.length;
        }),
        kumiki_storage_write: withKey((key, bytes) => {
            localStorage.setItem(key, Array.from(bytes, (b) => String.fromCharCode(b)).join(""));
        }),
        kumiki_storage_remove: withKey((key) => localStorage.removeItem(key)),

        kumiki_audio_load(id, frames, length, rate) {
            const samples = view(Int16Array, frames, length * 2);
            const buffer = audio().createBuffer(2, length, rate);
            for (const side of [0, 1]) {
                const channel = buffer.getChannelData(side);
                for (let i = 0; i < length; i++) channel[i] = samples[i * 2 + side] / 32768;
            }
            buffers.set(id, buffer);
        },
        kumiki_audio_start: start,
        kumiki_audio_set_gains: setGains,
        kumiki_audio_stop: stop,
        kumiki_audio_is_sounding: (slot) => slots[slot] !== undefined,
    };

    miniquad_add_plugin({
        name: "kumiki",
        version: 1,
        register_plugin: (imports) => Object.assign(imports.env, functions),
    });
})();
