//! Every word that the standard screens show a player.

macro_rules! words {
    ($($name:ident: $text:literal,)*) => {
        /// Every word that the standard screens show a player, for a game to change or translate.
        #[derive(Debug, Clone, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Words {
            $(#[doc = concat!("\"", $text, "\"")] pub $name: String,)*
        }

        impl Default for Words {
            fn default() -> Self {
                Self { $($name: $text.to_owned(),)* }
            }
        }
    };
}

words! {
    continue_game: "Continue",
    new_game: "New game",
    load: "Load",
    save: "Save",
    options: "Options",
    quit: "Quit",
    resume: "Resume",
    to_title: "Back to the title",
    back: "Back",
    select: "Select",
    next: "Next",
    skip: "Skip",

    paused: "Paused",
    won: "You win!",
    lost: "Game over",
    end_of_replay: "End of replay",
    leave_replay: "Leave the replay",
    replay: "Replay",
    autoplay: "Autoplay",
    muted: "Muted",

    music: "Music",
    effects: "Sounds",
    mute: "Mute",
    full_screen: "Full screen",
    controls: "Controls",
    player: "Player",
    also: "Also:",
    reset_controls: "Reset to defaults",
    steer: "Move",
    left_stick: "Left stick",
    right_stick: "Right stick",
    left_thumb: "Left thumb",
    touch_help: "Left thumb: move   Right thumb: buttons",

    play_online: "Play online",
    address: "Address",
    port: "Port",
    code: "Code",
    host_help: "A host may leave both empty.",
    host_new: "Host a new game",
    host_continued: "Host and continue",
    join: "Join",
    waiting_for_player: "Waiting for the other player",
    goes_on: "The game goes on",
    cannot_play_online: "Cannot play online.",
    parted: "You are no longer online.",
    not_online: "Not while you play online.",

    slot: "Slot",
    quick_save: "Quick save",
    earlier: "Earlier",
    empty: "Empty",
    unreadable: "Cannot be read",

    cancel: "Cancel",
    replace: "Replace",
    ask_new_game: "Start a new game? The one that you have will be kept under Load.",
    ask_load: "Load this game? The one that you have will be kept under Load.",
    ask_replace: "Replace the game in this slot? It will be kept under Load.",
    ask_which_game: "Continue holds another game, perhaps from another window. Whichever you leave will be kept under Load.",
    play_the_other: "Play that one",
    play_this_one: "Play this one",
    ask_quit_unsaved: "Your progress is not saved. Quit, and lose it?",

    saved: "Saved.",
    saved_apart: "Another game has been saved meanwhile. This one is kept under Load.",
    not_saved: "Not saved. Trying again.",
    nothing_to_save: "A game that is over, or a replay, is not saved.",
    loaded: "Loaded.",
    loaded_with_warning: "Loaded, but it may not play as it did:",
    cannot_load: "Cannot load the save.",
    cannot_read: "Something that was saved cannot be read.",
    cannot_play_file: "Cannot play that file.",
    recording_verifies: "The recording verifies.",
    recording_ended: "The recording has ended, and play goes on.",
    crashed: "The game has crashed. Press Esc to close it.",
    crash_recorded: "Its makers can find the cause from this recording:",
    crash_not_recorded: "No recording of that could be written:",
}
