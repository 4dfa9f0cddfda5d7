//! The names of the pictures, sounds and colours. What they are is the caller's business.

use glam::Vec2;
use kumiki_services::{Color, ImageId, SoundId, Sprite};
use serde::{Deserialize, Serialize};

macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $file:literal,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $name {
            $(#[doc = concat!("`", $file, "`")] #[serde(rename = $file)] $variant,)*
        }

        impl $name {
            /// Every one, with the name of its file.
            pub const ALL: &[(Self, &str)] = &[$((Self::$variant, $file),)*];
        }
    };
}

macro_rules! pictures {
    ($($variant:ident $file:literal $width:literal $height:literal,)*) => {
        named! {
            /// A picture.
            Art { $($variant $file,)* }
        }

        impl Art {
            /// Its size on the field, in pixels.
            pub const fn size(self) -> Vec2 {
                match self {
                    $(Self::$variant => Vec2::new($width as f32, $height as f32),)*
                }
            }
        }
    };
}

pictures! {
    Player "player" 44 44,
    Flame "flame" 16 28,
    HitPoint "hit_point" 14 14,
    Shield "shield" 64 64,
    Fighter "fighter" 36 36,
    Drone "drone" 26 26,
    Gunship "gunship" 60 52,
    Spinner "spinner" 48 48,
    Hunter "hunter" 48 48,
    Missile "missile" 24 12,
    Carrier "carrier" 44 52,
    Turret "turret" 40 40,
    Mine "mine" 30 30,
    Rock "rock" 48 48,
    Boulder "boulder" 80 80,
    Pebble "pebble" 24 24,
    Warden "warden" 104 84,
    BossCore "boss_core" 128 112,
    BossWing "boss_wing" 88 72,
    BossCannon "boss_cannon" 44 56,
    PickupShield "pickup_shield" 28 28,
    PickupSpread "pickup_spread" 28 28,
    PickupSpeed "pickup_speed" 28 28,
    PickupBomb "pickup_bomb" 28 28,
    PickupLife "pickup_life" 28 28,
    IconLife "icon_life" 16 16,
    IconBomb "icon_bomb" 16 16,
    ShotPlayer "shot_player" 24 10,
    ShotOrb "shot_orb" 16 16,
    ShotNeedle "shot_needle" 22 10,
    ShotStar "shot_star" 18 18,
    Glow "glow" 32 32,
    Spark "spark" 16 6,
    Ring "ring" 96 96,
    Smoke "smoke" 32 32,
    Shard "shard" 10 10,
    Cloud "cloud" 160 80,
    Logo "logo" 360 140,
    Sky1 "sky_1" 480 640,
    Sky2 "sky_2" 480 640,
    Sky3 "sky_3" 480 640,
}

impl Art {
    /// What the Canvas knows it by.
    pub const fn id(self) -> ImageId {
        ImageId(self as u32)
    }

    /// This picture at `scale` times its size.
    pub fn sprite(self, center: impl Into<[f32; 2]>, scale: f32) -> Sprite {
        Sprite::new(self.id(), center, self.size() * scale)
    }
}

named! {
    /// A sound.
    Sound {
        Shoot "shoot",
        EnemyShoot "enemy_shoot",
        Hit "hit",
        Explode "explode",
        ExplodeBig "explode_big",
        Missile "missile",
        Pickup "pickup",
        ShieldBreak "shield_break",
        PlayerDown "player_down",
        Bomb "bomb",
        Warning "warning",
        Select "select",
        StageClear "stage_clear",
        GameOver "game_over",
        Victory "victory",
        Music "music",
    }
}

impl Sound {
    /// What the Audio knows it by.
    pub const fn id(self) -> SoundId {
        SoundId(self as u32)
    }
}

named! {
    /// A colour of the game's palette.
    Hue {
        Ember "ember",
        Gold "gold",
        Teal "teal",
        Violet "violet",
        Rose "rose",
        Leaf "leaf",
        Dust "dust",
        Paper "paper",
        Night "night",
    }
}

impl Hue {
    /// The colour itself.
    pub const fn color(self) -> Color {
        Color::hex(match self {
            Self::Ember => 0xff_7a_3c,
            Self::Gold => 0xf5_c4_51,
            Self::Teal => 0x4f_e8_d6,
            Self::Violet => 0xb4_84_ff,
            Self::Rose => 0xff_5c_8a,
            Self::Leaf => 0x7d_f0_9a,
            Self::Dust => 0xa8_a4_b8,
            Self::Paper => 0xf6_ec_d8,
            Self::Night => 0x0a_0a_1c,
        })
    }
}
