//! `cargo run --release --example action`: a small action game, to show poses, effects, repeating
//! fills, polygons and a camera. The arrows move, and the pointer aims.

use std::error::Error;
use std::f32::consts::{FRAC_PI_4, TAU};
use std::time::Duration;

use deepwick::gfx::{Atlas, Blend, Color, DrawList, Font, Frame, IVec2, Image, Paint, Pose, Rect};
use deepwick::gfx::{Renderer, Sprite, Style, Typeface, Vec2, ivec2, vec2};
use minifb::{Key, MouseMode, Window, WindowOptions};

const SIZE: IVec2 = ivec2(1280, 720);
const FULL_HEALTH: u32 = 5;
const AMBER: Color = Color::hex(0xffb040);

/// Something that moves. Times are in ticks, 60 to a second.
#[derive(Clone, Copy, Default)]
struct Body {
    at: Vec2,
    speed: Vec2,
    health: u32,
    /// How much longer it flashes from a wound.
    hurt: u8,
}

#[derive(Default)]
struct World {
    tick: u32,
    score: u32,
    aim: Vec2,
    hero: Body,
    foes: Vec<Body>,
    knives: Vec<Body>,
    sparks: Vec<Body>,
}

impl World {
    fn step(&mut self, walk: Vec2, aim: Vec2) {
        if self.hero.health == 0 {
            *self =
                Self { hero: Body { health: FULL_HEALTH, ..Body::default() }, ..Self::default() };
        }
        (self.tick, self.aim, self.hero.speed) = (self.tick + 1, aim, walk * 2.5);
        let hero = self.hero.at;
        if self.tick.is_multiple_of(8) {
            self.knives.push(Body { at: hero, speed: aim * 7.0, health: 60, hurt: 0 });
        }
        if self.tick.is_multiple_of(25) {
            let at = hero + Vec2::from_angle(self.tick as f32) * 420.0;
            self.foes.push(Body { at, health: 3, ..Body::default() });
        }
        for foe in &mut self.foes {
            foe.speed = (hero - foe.at).normalize_or_zero() * if foe.hurt > 0 { -1.0 } else { 1.2 };
            let hits = |knife: &&mut Body| knife.health > 0 && knife.at.distance(foe.at) < 14.0;
            if let Some(knife) = self.knives.iter_mut().find(hits) {
                (knife.health, foe.health, foe.hurt) = (0, foe.health - 1, 8);
                self.score += u32::from(foe.health == 0);
                self.sparks.extend((0..12_u8).map(|n| {
                    let speed =
                        Vec2::from_angle(f32::from(n) * TAU / 12.0) * 2.0 + knife.speed / 4.0;
                    Body { at: foe.at, speed, health: 20, hurt: 0 }
                }));
            } else if self.hero.hurt == 0 && foe.at.distance(hero) < 16.0 {
                (self.hero.health, self.hero.hurt) = (self.hero.health - 1, 45);
            }
        }
        for body in self.knives.iter_mut().chain(&mut self.sparks) {
            body.health = body.health.saturating_sub(1);
        }
        for bodies in [&mut self.foes, &mut self.knives, &mut self.sparks] {
            bodies.retain(|body| body.health > 0);
            bodies.iter_mut().for_each(Body::advance);
        }
        self.hero.advance();
    }
}

impl Body {
    fn advance(&mut self) {
        (self.at, self.hurt) = (self.at + self.speed, self.hurt.saturating_sub(1));
    }
}

struct Art {
    floor: Sprite,
    hero: Sprite,
    foe: Sprite,
    knife: Sprite,
    glow: Sprite,
    font: Font,
}

impl Art {
    fn load() -> Result<Self, Box<dyn Error>> {
        let image = Image::decode(include_bytes!("../assets/tiles.png"))?;
        let atlas = Atlas::parse(&image, include_str!("../assets/tiles.txt"))?;
        let centred = |sprite: Sprite| sprite.clone().with_pivot(sprite.size() / 2);
        let tile = |name| {
            let animation = atlas.get(name).ok_or("no such tile");
            animation.map(|animation| centred(animation.frame(Duration::ZERO).clone()))
        };
        let glow = Image::from_fn(ivec2(64, 64), |at| {
            let fade = 1.0 - (at.as_vec2() - 31.5).length() / 32.0;
            Color::WHITE.with_alpha((255.0 * fade * fade.abs()) as u8)
        })?;
        Ok(Self {
            floor: tile("floor")?,
            hero: tile("player")?,
            foe: tile("goblin")?,
            knife: tile("throwing-knife")?,
            glow: centred(glow.into()),
            font: Font::new(&Typeface::from_bytes(dejavu::sans::regular())?, 22.0),
        })
    }

    /// A figure that faces the way it goes, bounces as it walks, and flashes when it is hurt.
    fn figure(&self, list: &mut DrawList, sprite: &Sprite, body: &Body, tick: u32) {
        let shadow = Pose::at(body.at + vec2(0.0, 14.0)).stretched(vec2(0.7, 0.3));
        list.sprite_posed(&self.glow, shadow, Paint::new(Style::tinted(Color::BLACK)).multiplied());
        let bounce = (tick as f32 / 4.0).sin() * body.speed.length() / 25.0;
        let stretch = vec2((1.0 - bounce).copysign(body.speed.x), 1.0 + bounce);
        let flash = Color::WHITE.with_alpha(body.hurt.saturating_mul(28));
        list.sprite_posed(
            sprite,
            Pose::at(body.at).stretched(stretch),
            Paint::PLAIN.sharp().flashed(flash),
        );
    }

    /// Draws in the world's own coordinates.
    fn world(&self, list: &mut DrawList, world: &World) {
        let (hero, light) = (world.hero.at, Style::tinted(AMBER).blended(Blend::Add));
        list.repeat(&self.floor, list.clip(), IVec2::ZERO, Style::PLAIN);
        let beam =
            [-0.15, 0.15].map(|turn| hero + Vec2::from_angle(turn).rotate(world.aim) * 260.0);
        list.polygon(&[hero, beam[0], beam[1]], AMBER.with_alpha(24));
        list.sprite_posed(
            &self.glow,
            Pose::at(hero).scaled(5.0),
            Paint::new(light.opacity(90)).smooth(),
        );
        for foe in &world.foes {
            self.figure(list, &self.foe, foe, world.tick);
        }
        self.figure(list, &self.hero, &world.hero, world.tick);
        for knife in &world.knives {
            // The art points up and to the right.
            let pose = Pose::at(knife.at).scaled(0.7).rotated(knife.speed.to_angle() + FRAC_PI_4);
            list.sprite_posed(&self.knife, pose, Paint::PLAIN.sharp());
        }
        for spark in &world.sparks {
            list.sprite_posed(
                &self.glow,
                Pose::at(spark.at).scaled(spark.health as f32 / 70.0),
                light,
            );
        }
    }

    fn frame(&self, list: &mut DrawList, world: &World) {
        list.reset(SIZE);
        list.shifted(SIZE / 2, |list| {
            list.scaled(2.0, |list| {
                list.shifted(-world.hero.at.round().as_ivec2(), |list| self.world(list, world));
            });
        });
        list.fill(Rect::new(20, 20, 40 * world.hero.health as i32, 14), Color::hex(0xd04040));
        list.outline(Rect::new(20, 20, 40 * FULL_HEALTH as i32, 14), 2, Color::WHITE);
        list.text(&self.font, ivec2(20, 42), &format!("Score {}", world.score), Color::WHITE);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (width, height) = (SIZE.x as usize, SIZE.y as usize);
    let mut window = Window::new("Action", width, height, WindowOptions::default())?;
    window.set_target_fps(60);
    let (art, mut world) = (Art::load()?, World::default());
    let (mut frame, mut list, mut renderer) =
        (Frame::new(SIZE), DrawList::new(SIZE), Renderer::new());

    while window.is_open() && !window.is_key_down(Key::Escape) {
        let held = |key| f32::from(window.is_key_down(key));
        let walk = vec2(held(Key::Right) - held(Key::Left), held(Key::Down) - held(Key::Up));
        let pointer = Vec2::from(window.get_mouse_pos(MouseMode::Pass).unwrap_or_default());
        world
            .step(walk.normalize_or_zero(), (pointer - SIZE.as_vec2() / 2.0).normalize_or(Vec2::X));

        art.frame(&mut list, &world);
        renderer.render(&list, frame.target());
        window.update_with_buffer(frame.pixels(), width, height)?;
    }
    Ok(())
}
