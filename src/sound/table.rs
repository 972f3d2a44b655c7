//! What each sound is made of. The notes centre on D, so sounds that overlap agree.

use super::Sound;
use super::synth::Wave::{Bell, Breath, Reed, Rumble, Sine};
use super::synth::{SoundLayer, layer};

/// Each row is a wave, `[from, to]` in hertz, `[delay, attack, decay]` in milliseconds, and a level.
#[rustfmt::skip]
pub fn layers(sound: Sound) -> &'static [SoundLayer] {
    match sound {
        Sound::Step => const { &[
            layer(Rumble, [ 520,  260], [  0,   4,   55], 0.045),
            layer(Sine,   [ 130,   90], [  0,   4,   50], 0.030),
        ] },
        Sound::Splash => const { &[
            layer(Breath, [1500,  700], [  0,  15,  210], 0.050),
            layer(Sine,   [ 420,  900], [ 30,   5,   60], 0.035),
            layer(Sine,   [ 560, 1150], [105,   5,   55], 0.020),
        ] },
        Sound::Door => const { &[
            layer(Reed,   [ 105,  150], [  0,  70,  190], 0.080),
            layer(Sine,   [ 150,   85], [190,   4,  150], 0.200),
            layer(Rumble, [ 600,  250], [190,   3,   90], 0.100),
        ] },
        Sound::Hit => const { &[
            layer(Sine,   [ 230,   80], [  0,   3,  120], 0.260),
            layer(Rumble, [1500,  400], [  0,   3,   80], 0.150),
        ] },
        Sound::Miss => const { &[
            layer(Breath, [1400,  500], [  0,  50,  130], 0.080),
        ] },
        Sound::Hurt => const { &[
            layer(Reed,   [ 196,   98], [  0,   6,  260], 0.220),
            layer(Sine,   [ 120,   60], [  0,   4,  200], 0.180),
            layer(Rumble, [ 900,  300], [  0,   3,   90], 0.100),
        ] },
        Sound::Kill => const { &[
            layer(Sine,   [ 200,   55], [  0,   3,  300], 0.260),
            layer(Rumble, [1300,  180], [  0,   4,  340], 0.140),
            layer(Sine,   [ 120,   65], [150,   5,  220], 0.150),
        ] },
        Sound::Shoot => const { &[
            layer(Reed,   [ 330,  220], [  0,   3,  110], 0.130),
            layer(Breath, [1900,  900], [ 10,  20,  170], 0.060),
        ] },
        Sound::Blast => const { &[
            layer(Rumble, [ 900,   70], [  0,   8,  950], 0.230),
            layer(Sine,   [ 110,   38], [  0,   6,  600], 0.220),
        ] },
        Sound::Ignite => const { &[
            layer(Rumble, [ 220, 1100], [  0, 110,  400], 0.150),
            layer(Breath, [2000, 1700], [170,   3,   20], 0.050),
            layer(Breath, [1600, 1400], [290,   3,   25], 0.040),
        ] },
        Sound::Pickup => const { &[
            layer(Breath, [ 900, 1200], [  0,   8,   50], 0.030),
            layer(Sine,   [ 440,  440], [  0,   6,  110], 0.120),
            layer(Sine,   [ 587,  587], [ 65,   6,  170], 0.120),
        ] },
        Sound::Coin => const { &[
            layer(Bell,   [1175, 1175], [  0,   3,  130], 0.080),
            layer(Bell,   [1760, 1760], [ 60,   3,  280], 0.060),
        ] },
        Sound::Pour => const { &[
            layer(Breath, [ 600, 1000], [  0,  90,  400], 0.030),
            layer(Sine,   [ 240,  420], [  0,  10,   90], 0.130),
            layer(Sine,   [ 280,  490], [110,  10,   90], 0.120),
            layer(Sine,   [ 320,  570], [215,  10,   90], 0.110),
            layer(Sine,   [ 370,  660], [315,  10,  120], 0.090),
        ] },
        Sound::Magic => const { &[
            layer(Sine,   [ 587,  880], [  0, 120,  560], 0.080),
            layer(Sine,   [ 594,  891], [  0, 120,  560], 0.060),
            layer(Bell,   [1397, 1397], [170,  40,  480], 0.035),
            layer(Breath, [ 900, 2200], [  0, 220,  400], 0.020),
        ] },
        Sound::Gift => const { &[
            layer(Bell,   [ 349,  349], [  0,  10,  600], 0.120),
            layer(Bell,   [ 440,  440], [110,  10,  600], 0.110),
            layer(Bell,   [ 523,  523], [220,  10,  620], 0.100),
            layer(Bell,   [ 698,  698], [330,  10,  700], 0.090),
        ] },
        Sound::Shutter => const { &[
            layer(Breath, [1300,  600], [  0,  25,   60], 0.050),
            layer(Bell,   [ 294,  262], [ 65,   3,   90], 0.130),
        ] },
        Sound::Open => const { &[
            layer(Bell,   [ 392,  440], [  0,   3,   70], 0.100),
            layer(Breath, [ 600, 1400], [ 25,  60,  130], 0.050),
        ] },
        Sound::Flare => const { &[
            layer(Breath, [ 450, 2000], [  0,  70,  520], 0.110),
            layer(Reed,   [ 147,  294], [  0,  60,  480], 0.100),
            layer(Sine,   [ 880,  880], [ 60,  60,  520], 0.040),
        ] },
        Sound::Alert => const { &[
            layer(Reed,   [ 220,  233], [  0,  15,  130], 0.120),
            layer(Reed,   [ 311,  330], [ 95,  15,  240], 0.130),
        ] },
        Sound::Warning => const { &[
            layer(Reed,   [ 147,  147], [  0,  25,  300], 0.140),
            layer(Sine,   [ 156,  156], [  0,  25,  300], 0.090),
            layer(Reed,   [ 147,  147], [270,  25,  420], 0.140),
            layer(Sine,   [ 156,  156], [270,  25,  420], 0.090),
        ] },
        Sound::Stairs => const { &[
            layer(Rumble, [ 640,  300], [  0,   4,  120], 0.120),
            layer(Rumble, [ 520,  250], [170,   4,  130], 0.100),
            layer(Rumble, [ 420,  200], [340,   4,  150], 0.080),
            layer(Reed,   [ 110,   73], [120, 300,  700], 0.090),
        ] },
        Sound::Death => const { &[
            layer(Reed,   [ 220,  220], [  0,  30,  560], 0.130),
            layer(Reed,   [ 175,  175], [260,  30,  600], 0.130),
            layer(Reed,   [ 147,  139], [520,  40,  900], 0.150),
            layer(Bell,   [  73,   73], [520,  10,  950], 0.200),
        ] },
        Sound::Victory => const { &[
            layer(Bell,   [ 294,  294], [  0,  10,  600], 0.120),
            layer(Bell,   [ 440,  440], [140,  10,  600], 0.110),
            layer(Bell,   [ 587,  587], [280,  10,  900], 0.110),
            layer(Bell,   [ 740,  740], [420,  10, 1030], 0.090),
            layer(Reed,   [ 147,  147], [200, 300,  950], 0.090),
        ] },
        Sound::Select => const { &[
            layer(Sine,   [ 698,  659], [  0,   4,   45], 0.050),
        ] },
    }
}
