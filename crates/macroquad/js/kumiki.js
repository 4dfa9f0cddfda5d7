// The browser's side of kumiki-macroquad: loading, a clock, localStorage, Web Audio, input and dropped files.
// Load it after macroquad's mq_js_bundle.js, and before calling load("game.wasm"), which it replaces.
"use strict";
(function () {
    if (!window.miniquad_add_plugin) return;
    // The same as in src/web.rs.
    const VERSION = 3;
    const STALL_MS = 10_000;
    // Whether the game is over for good, so that it must get no more frames.
    let stopped = false;
    // Whether the game has said that it saved, since this was last cleared.
    let saved = false;
    // Links to the files that the game has left for the player, such as the recording of a crash.
    const offers = [];
    // The parts below listen here for "leave", when the game should save, and for "stop".
    const life = new EventTarget();

    // Addresses above 2 GiB arrive as negative numbers.
    const view = (Type, address, length) => new Type(wasm_memory.buffer, address >>> 0, length);

    const text = (address, length) => new TextDecoder().decode(view(Uint8Array, address, length));

    // Each of these gives the functions of one part, as src/web.rs declares them.

    function storage() {
        // An item holds one character for each byte.
        const ABSENT = -1;
        const FAILED = -2;
        // Fewer than any browser allows in one call.
        const ARGUMENTS = 8192;
        const withKey = (work) => (key, keyLength, bytes, length) => {
            try {
                return work(text(key, keyLength), view(Uint8Array, bytes, length || 0)) ?? 0;
            } catch (error) {
                console.warn(error);
                return FAILED;
            }
        };
        return {
            kumiki_storage_read: withKey((key, bytes) => {
                const item = localStorage.getItem(key);
                if (item === null) return ABSENT;
                if (item.length === bytes.length) for (let n = 0; n < bytes.length; n++) bytes[n] = item.charCodeAt(n);
                return item.length;
            }),
            kumiki_storage_write: withKey((key, bytes) => {
                let item = "";
                for (let at = 0; at < bytes.length; at += ARGUMENTS) {
                    item += String.fromCharCode.apply(null, bytes.subarray(at, at + ARGUMENTS));
                }
                localStorage.setItem(key, item);
            }),
            kumiki_storage_remove: withKey((key) => localStorage.removeItem(key)),
        };
    }

    function audio() {
        const [LOADING, READY, FAILED] = [0, 1, 2];
        // The least time that a change in volume takes, in seconds. A sudden one is heard as a click.
        const SMOOTHING = 0.006;
        // Decoded music takes over 20 MB a minute, so only enough for a cross-fade is kept.
        const MUSIC_KEPT = 2;
        let context, limiter, paused = false, recentMusic = [];
        const sounds = new Map();
        const slots = [];

        // A hidden page runs no ticks, so its sound waits too.
        const follow = () => context?.[paused || stopped || document.hidden ? "suspend" : "resume"]();
        document.addEventListener("visibilitychange", follow);
        life.addEventListener("stop", follow);

        function open() {
            try {
                context = new AudioContext();
            } catch (error) {
                console.warn(`the game will be silent: ${error.message}`);
                return false;
            }
            // Turns a loud mix down, as the desktop's mixer does, and leaves a quiet one alone.
            limiter = new DynamicsCompressorNode(context, { threshold: 0, knee: 0, ratio: 20, attack: 0 });
            limiter.connect(context.destination);
            // A page may make no sound until the player has touched it.
            for (const event of ["keydown", "mousedown", "touchend", "gamepadconnected"]) {
                window.addEventListener(event, follow, true);
            }
            if (paused || document.hidden) follow();
            return true;
        }

        async function decode(files) {
            // Decoding uses up the bytes that it is given.
            const parts = await Promise.all(files.map((file) => context.decodeAudioData(file.slice().buffer)));
            if (parts.length === 1) return parts[0];
            const joined = context.createBuffer(2, parts.reduce((sum, part) => sum + part.length, 0), context.sampleRate);
            let at = 0;
            for (const part of parts) {
                for (const side of [0, 1]) joined.copyToChannel(part.getChannelData(side % part.numberOfChannels), side, at);
                at += part.length;
            }
            return joined;
        }

        // Calls `use` with the sound's samples, at once if it can, or with null if they cannot be had.
        function withSamples(sound, use) {
            if (sound.isMusic) {
                recentMusic = [sound, ...recentMusic.filter((other) => other !== sound)];
                for (const old of recentMusic.splice(MUSIC_KEPT)) old.samples = old.decoding = undefined;
            }
            if (sound.samples) return use(sound.samples);
            sound.decoding ??= decode(sound.files).then((samples) => {
                sound.status = READY;
                if (sound.decoding) sound.samples = samples;
                return samples;
            }, (error) => {
                sound.status = FAILED;
                console.warn(`cannot decode sound ${sound.id}: ${error.message}`);
                return null;
            });
            sound.decoding.then(use);
        }

        // Browsers disagree on where a cancelled ramp leaves a level, so each ramp is remembered.
        function level(value) {
            const node = new GainNode(context, { gain: value });
            let [from, to, start, end] = [value, value, 0, 0];
            node.goTo = (target, seconds = 0) => {
                const now = context.currentTime;
                from = now < end ? from + (to - from) * (now - start) / (end - start) : to;
                [to, start, end] = [target, now, now + Math.max(seconds, SMOOTHING)];
                node.gain.cancelScheduledValues(0).setValueAtTime(from, now).linearRampToValueAtTime(to, end);
                return end;
            };
            return node;
        }

        function stop(slot, seconds) {
            const voice = slots[slot];
            if (!voice) return;
            // With no time passing, its last moment would be heard later.
            if (!voice.source.buffer || (!seconds && context.state !== "running")) voice.end();
            else voice.source.stop(voice.volume.goTo(0, seconds));
        }

        function start(slot, id, left, right, volume, fadeIn, pitch, loop) {
            stop(slot, 0);
            slots[slot] = undefined;
            const sound = sounds.get(id);
            // Effects held back until the first touch would all come out at once.
            const locked = context.state !== "running" && !navigator.userActivation?.hasBeenActive;
            if (locked && !loop && !sound.isMusic) return;

            const source = new AudioBufferSourceNode(context, { loop: !!loop, playbackRate: pitch });
            const voice = { sound, source, volume: level(fadeIn ? 0 : volume), sides: [left, right].map(level) };
            if (fadeIn) voice.volume.goTo(volume, fadeIn);
            // A mono sound goes to both sides.
            Object.assign(voice.volume, { channelCount: 2, channelCountMode: "explicit" });
            const splitter = source.connect(voice.volume).connect(context.createChannelSplitter(2));
            const merger = context.createChannelMerger(2);
            voice.sides.forEach((gain, side) => splitter.connect(gain, side).connect(merger, 0, side));
            merger.connect(limiter);
            source.onended = voice.end = () => {
                if (source.buffer) source.stop();
                merger.disconnect();
                if (slots[slot] === voice) slots[slot] = undefined;
            };
            slots[slot] = voice;
            withSamples(sound, (samples) => {
                if (!samples || slots[slot] !== voice) return voice.end();
                source.buffer = samples;
                // A mark past the end of the sound is a mistake, and the whole of it repeats.
                const [loopStart, loopEnd] = sound.repeat;
                if (loopStart < samples.duration) Object.assign(source, { loopStart, loopEnd: Math.min(loopEnd, samples.duration) });
                source.start();
            });
        }

        return {
            kumiki_audio_open: open,
            kumiki_audio_load(id, frames, length, rate) {
                const pairs = view(Int16Array, frames, length * 2);
                const samples = context.createBuffer(2, length, rate);
                for (const side of [0, 1]) {
                    const channel = samples.getChannelData(side);
                    for (let i = 0; i < length; i++) channel[i] = pairs[i * 2 + side] / 32768;
                }
                sounds.set(id, { samples, status: READY });
            },
            kumiki_audio_decode(id, table, count, isMusic) {
                const places = view(Uint32Array, table, count * 2);
                const files = Array.from({ length: count }, (_, n) => view(Uint8Array, places[n * 2], places[n * 2 + 1]).slice());
                const sound = { id: id >>> 0, files, isMusic, status: LOADING };
                sounds.set(id, sound);
                withSamples(sound, () => {});
            },
            kumiki_audio_set_repeat(id, start, end) {
                sounds.get(id).repeat = [start, end];
            },
            kumiki_audio_unload(id) {
                const sound = sounds.get(id);
                for (const voice of slots) if (voice && voice.sound === sound) voice.end();
                recentMusic = recentMusic.filter((other) => other !== sound);
                sounds.delete(id);
            },
            kumiki_audio_status: (id) => sounds.get(id).status,
            kumiki_audio_start: start,
            kumiki_audio_set_gains: (slot, ...gains) => slots[slot]?.sides.forEach((side, n) => side.goTo(gains[n])),
            kumiki_audio_set_pitch(slot, pitch) {
                if (slots[slot]) slots[slot].source.playbackRate.value = pitch;
            },
            kumiki_audio_fade: (slot, volume, seconds) => slots[slot]?.volume.goTo(volume, seconds),
            kumiki_audio_stop: stop,
            kumiki_audio_set_paused(pause) {
                paused = pause;
                follow();
            },
            kumiki_audio_is_sounding: (slot) => slots[slot] !== undefined,
        };
    }

    // Gives a function from a pad to its controls, numbered as in src/input/pad.rs: 16 buttons, 4 axes, and then extras.
    function padReader({ mapping, axes: atRest }) {
        const first = (count, values) => Array.from({ length: count }, (_, n) => values[n] ?? 0);
        const rest = [...atRest];
        // Of a pad that the browser does not know, only the first buttons and the left stick are where they should be.
        const [knownButtons, knownAxes] = mapping === "standard" ? [16, 4] : [12, 2];
        let hat = -1;
        return ({ buttons, axes }) => {
            const levels = Array.from(buttons, (button) => button.value);
            const standard = first(16, levels.slice(0, knownButtons));
            // A hat is one axis, which runs clockwise from -1 for up to 1, and rests beyond that.
            if (hat < 0) hat = axes.findIndex((value, n) => n >= knownAxes && value > 1.1);
            if (hat >= 0 && axes[hat] < 1.1) {
                const angle = (axes[hat] + 1) * 3.5 * (Math.PI / 4);
                const [up, right] = [Math.cos(angle), Math.sin(angle)];
                standard.splice(12, 4, ...[up, -up, -right, right].map((part) => Number(part > 0.5)));
            }
            // Each end of another axis is an extra, but for an end at which it rests, as a trigger does.
            const ends = axes.flatMap((value, n) => {
                return n < knownAxes ? [] : [-1, 1].map((end) => (n === hat || rest[n] * end > 0.5 ? 0 : value * end));
            });
            return [...standard, ...first(4, axes.slice(0, knownAxes)), ...levels.slice(knownButtons), ...ends];
        };
    }

    function input() {
        // The kinds of event, as src/input/sources/browser.rs reads them.
        const [KEY, TEXT, FOCUS, LET_GO, TOUCH_SCREEN, PAD_IN, PAD_MOVE, PAD_OUT] = Array(8).keys();
        const BACKSPACE = 8;
        const queue = [];
        // Whether the game has begun to take events.
        let running = false;
        if (matchMedia("(pointer: coarse)").matches) queue.push([TOUCH_SCREEN]);

        // The character keys, in runs of consecutive PC scan codes.
        const letters = (row) => [...row].map((letter) => `Key${letter}`);
        const scanCodes = new Map([
            [2, ...[..."1234567890"].map((digit) => `Digit${digit}`), "Minus", "Equal"],
            [16, ...letters("QWERTYUIOP"), "BracketLeft", "BracketRight"],
            [30, ...letters("ASDFGHJKL"), "Semicolon", "Quote", "Backquote"],
            [43, "Backslash", ...letters("ZXCVBNM"), "Comma", "Period", "Slash"],
        ].flatMap(([first, ...codes]) => codes.map((code, n) => [code, first + n])));

        function onKey(event) {
            const down = event.type === "keydown";
            // macOS reports no release of a key that is pressed with Command.
            if (!scanCodes.has(event.code) || (down && event.metaKey)) return;
            // Firefox opens Quick Find on these.
            if (event.target === canvas && ["/", "'"].includes(event.key)) event.preventDefault();
            queue.push([KEY, scanCodes.get(event.code), down, event.ctrlKey || event.altKey]);
        }

        // The bundle would cancel F5, with which players expect to reload.
        window.addEventListener("keydown", (event) => event.code === "F5" && event.stopPropagation(), true);

        // Text is typed into an unseen field, since only a field gets an input method or a phone's
        // keyboard. It holds one space, so that Backspace always has something to remove.
        const field = Object.assign(document.createElement("input"), { autocapitalize: "off", autocomplete: "off" });
        field.style.cssText = "position: fixed; top: 40%; left: 40%; opacity: 0; pointer-events: none; font-size: 16px";
        const emptyField = () => {
            field.value = " ";
            field.setSelectionRange(1, 1);
        };
        function takeText({ isComposing }) {
            if (isComposing) return;
            const typed = field.value ? field.value.replace(/^ /, "") : String.fromCharCode(BACKSPACE);
            for (const character of typed) queue.push([TEXT, character.codePointAt(0)]);
            emptyField();
        }
        field.addEventListener("input", takeText);
        field.addEventListener("compositionend", takeText);
        // The bundle cancels any paste that reaches the window.
        field.addEventListener("paste", (event) => event.stopPropagation());
        for (const type of ["keydown", "keyup"]) {
            canvas.addEventListener(type, onKey);
            field.addEventListener(type, (event) => {
                if (event.isComposing) return;
                onKey(event);
                // The bundle hears the other keys, but must not cancel those that edit the text.
                const edits = ["Space", "Backspace"].includes(event.code);
                canvas[`on${type}`](edits ? new KeyboardEvent(type, event) : event);
            });
        }
        // A phone shows its keyboard only in answer to a touch. The bundle cancels the touches that
        // would give the canvas the focus.
        for (const type of ["click", "touchend"]) {
            canvas.addEventListener(type, () => (field.isConnected ? field : canvas).focus());
        }

        const loseFocus = () => queue.push([LET_GO], [FOCUS, false]);
        // A hidden page gets no more frames, so it is given one now, in which the game can save.
        function leave() {
            loseFocus();
            if (running && !stopped) wasm_exports.frame();
        }
        const regainFocus = () => document.hasFocus() && queue.push([FOCUS, true]);
        window.addEventListener("blur", loseFocus);
        window.addEventListener("pagehide", leave);
        life.addEventListener("leave", leave);
        window.addEventListener("focus", regainFocus);
        window.addEventListener("pageshow", regainFocus);
        document.addEventListener("visibilitychange", () => (document.hidden ? leave() : regainFocus()));

        // For each pad, how to read its controls, and what the game was last told of them.
        const pads = new Map();
        function pollGamepads() {
            let present = [];
            try {
                present = Array.from(navigator.getGamepads()).filter((pad) => pad?.connected);
            } catch {
                // A page that is not secure, or a frame without leave, has no gamepads.
            }
            for (const index of pads.keys()) {
                if (!present.some((pad) => pad.index === index) && pads.delete(index)) queue.push([PAD_OUT, index]);
            }
            for (const pad of present) {
                if (!pads.has(pad.index)) {
                    pads.set(pad.index, { read: padReader(pad), told: [] });
                    queue.push([PAD_IN, pad.index]);
                }
                const { read, told } = pads.get(pad.index);
                read(pad).forEach((level, control) => {
                    if (level !== (told[control] ?? 0)) queue.push([PAD_MOVE, pad.index, control, level]);
                    told[control] = level;
                });
            }
        }

        function setTyping(typing) {
            if (typing) {
                document.body.append(field);
                field.focus();
                emptyField();
            } else if (field.isConnected) {
                canvas.focus();
                field.remove();
            }
        }

        return {
            kumiki_poll_gamepads: pollGamepads,
            kumiki_next_event(event) {
                running = true;
                return queue.length > 0 && (view(Float32Array, event, 4).set(queue.shift()), true);
            },
            // A change of focus fires events at once, which must not reach the game in the middle of its frame.
            kumiki_set_typing: (typing) => queueMicrotask(() => setTyping(typing)),
        };
    }

    function droppedFiles() {
        const [NONE, UNREADABLE] = [-1, -2];
        // Each file's name, and then its contents or null.
        const parts = [];
        async function onDrop(event) {
            event.preventDefault();
            for (const file of [...event.dataTransfer.files]) {
                const contents = await file.arrayBuffer().then((bytes) => new Uint8Array(bytes), () => null);
                parts.push(new TextEncoder().encode(file.name), contents);
            }
        }
        return {
            kumiki_dropped_length() {
                // Once the game asks, this takes the place of the bundle's own.
                window.ondrop = onDrop;
                return parts.length ? parts[0]?.length ?? UNREADABLE : NONE;
            },
            kumiki_dropped_take: (bytes, length) => view(Uint8Array, bytes, length).set(parts.shift() ?? []),
        };
    }

    // Shows a line of text, and any controls under it, in #kumiki-status, which it makes if the page has none.
    function say(message, ...controls) {
        let status = document.getElementById("kumiki-status");
        if (!status) {
            status = document.body.appendChild(Object.assign(document.createElement("div"), { id: "kumiki-status" }));
            status.style.cssText = "position: fixed; inset: 35% 1em auto; color: #ccc; background: #000; text-align: center";
        }
        status.replaceChildren(message, ...controls.flatMap((control) => [document.createElement("p"), control]));
        status.hidden = !message;
    }

    const reloadButton = () => Object.assign(document.createElement("button"), { textContent: "Reload", onclick: () => location.reload() });

    function offer(name, bytes) {
        const href = URL.createObjectURL(new Blob([bytes]));
        offers.push(Object.assign(document.createElement("a"), { href, download: name, textContent: `Download ${name}`, style: "color: inherit" }));
    }

    // Ends the game, and tells the player why. The first reason is the true one.
    function stop(reason) {
        if (stopped) return;
        stopped = true;
        life.dispatchEvent(new Event("stop"));
        // The bundle goes on passing events to the game, which may be in no state to take them.
        wasm_exports &&= new Proxy({}, { get: () => () => {} });
        canvas.style.display = "none";
        if (document.fullscreenElement) document.exitFullscreen();
        say(reason, ...offers, reloadButton());
    }

    // Waits for a step of a download, and says so if that takes long. It may yet come.
    async function patiently(url, step) {
        const timer = setTimeout(() => say(`The download of ${url} has stalled. Check the connection.`, reloadButton()), STALL_MS);
        try {
            return await step;
        } finally {
            clearTimeout(timer);
        }
    }

    async function download(url) {
        const response = await patiently(url, fetch(url)).catch(() => {
            throw new Error(`${url} could not be downloaded. Check the connection.`);
        });
        if (!response.ok) throw new Error(`${url} could not be downloaded: the server answered ${response.status}.`);
        // The length of a compressed reply says nothing of how much will come out of it.
        const total = response.headers.has("content-encoding") ? 0 : Number(response.headers.get("content-length"));
        const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
        const [reader, chunks, bar] = [response.body.getReader(), [], document.createElement("progress")];
        for (let received = 0; ; received += chunks.at(-1).length) {
            if (total) bar.value = received / total;
            say(`Loading ${document.title}: ${megabytes(received)}${total ? ` of ${megabytes(total)}` : ""} MB`, bar);
            const { done, value } = await patiently(url, reader.read()).catch(() => {
                throw new Error(`The download of ${url} was cut short. Check the connection.`);
            });
            if (done) return new Blob(chunks).arrayBuffer();
            chunks.push(value);
        }
    }

    async function start(url) {
        if (location.protocol === "file:") throw new Error("A browser will not load the game from disk. Serve this folder over HTTP.");
        if (!window.WebAssembly) throw new Error("The game needs WebAssembly, which this browser lacks or has turned off.");
        const trial = document.createElement("canvas").getContext("webgl");
        if (!trial) throw new Error("The game needs WebGL, which this browser lacks or has turned off.");
        trial.getExtension("WEBGL_lose_context")?.loseContext();

        // Compiled from its bytes, so that the type that the server gives it makes no difference.
        const module = await WebAssembly.compile(await download(url)).catch((error) => {
            throw new Error(`${url} is damaged, cut short, or too new for this browser (${error.message}).`);
        });
        register_plugins(plugins);
        add_missing_functions_stabs(module);
        ({ exports: wasm_exports } = await WebAssembly.instantiate(module, importObject));
        wasm_memory = wasm_exports.memory;
        if ((wasm_exports.kumiki_crate_version?.() ?? VERSION) !== VERSION || wasm_exports.crate_version() !== version) {
            throw new Error(`${url} and the scripts beside it are of different versions. Reload, or upload them all again.`);
        }
        init_plugins(plugins);
        say("");
        wasm_exports.main();
        if (!gl) throw new Error("The game ended before it opened its window. The browser's console may say why.");
        // The bundle's own handler throws on a folder.
        const { ondrop } = window;
        window.ondrop = (event) => ondrop(event).catch(console.warn);
    }

    const { animation } = window;
    window.animation = () => {
        try {
            if (!stopped) animation();
        } catch (error) {
            stop(`The game has crashed: ${error.message}`);
            throw error;
        }
    };
    // macroquad cannot make its textures and shaders again.
    canvas.addEventListener("webglcontextlost", () => {
        saved = false;
        life.dispatchEvent(new Event("leave"));
        const progress = saved ? "Your progress has been kept." : "Your latest progress may not have been saved.";
        stop(`The browser has taken the game's graphics away (its WebGL context was lost). ${progress}`);
    });
    window.load = (url) => start(url).catch((error) => stop(error.message));
    window.kumiki = { version: VERSION };

    miniquad_add_plugin({
        name: "kumiki",
        version: VERSION,
        register_plugin: (imports) => Object.assign(imports.env, storage(), audio(), input(), droppedFiles(), {
            kumiki_script_version: () => VERSION,
            kumiki_stop: (reason, length) => stop(text(reason, length)),
            kumiki_offer: (name, nameLength, bytes, length) => offer(text(name, nameLength), view(Uint8Array, bytes, length)),
            kumiki_seconds: () => performance.now() / 1000,
            kumiki_saved: () => (saved = true),
            kumiki_has_fullscreen: () => Boolean(document.fullscreenEnabled && canvas.requestFullscreen),
            kumiki_is_fullscreen: () => Boolean(document.fullscreenElement),
            // The browser refuses unless the player has just pressed something.
            kumiki_set_fullscreen: (on) => void (on ? canvas.requestFullscreen() : document.exitFullscreen()).catch(console.warn),
        }),
    });
})();
