//! Places the rooms of a floor, and joins them by doors and short tunnels.

use glam::{IVec2, ivec2};

use super::{Draft, Room, pieces, safe_footing};
use crate::content::{Content, Piece};
use crate::game::{Blueprint, FloorId};
use crate::world::flow::{Flow, Footing};
use crate::world::mapgen::{self, Ground, LARGEST_ROOM};
use crate::world::{Grid, Pos, Rng, cells_in};

/// How many rooms fit across and down.
const LATTICE: IVec2 = ivec2(4, 3);
/// The place of one room, with the wall that it shares with the next.
const PITCH: IVec2 = ivec2(LARGEST_ROOM.x + 1, LARGEST_ROOM.y + 1);
/// The rooms that are never set pieces: those of the start, the stairs and the shrine.
const PLAIN_ROOMS: usize = 3;
/// How many layouts are tried, of which the one with the least walking is kept. If none holds
/// together, ten times as many are, and then bare rooms, which always do.
const TRIES: usize = 24;
/// How many cells of tunnel one more link is worth.
const LINK_WORTH: i32 = 9;
/// The chance that a way between rooms that are joined already is secret.
const SECRET_PERCENT: i32 = 12;
const DOOR_PERCENT: i32 = 80;

/// A straight way through the rock between two rooms.
struct Link {
    rooms: [usize; 2],
    cells: Vec<Pos>,
}

pub(super) fn lay_out<'a>(
    content: &'a Content,
    id: FloorId,
    pieces: &[&Piece],
    mut rng: Rng,
) -> Draft<'a> {
    let rooms = (content[id.region].rooms as usize).max(pieces.len() + PLAIN_ROOMS);
    let mut best: Option<(i32, Draft, Vec<Link>)> = None;
    for tries in 0.. {
        let bare = tries >= 10 * TRIES;
        let mut draft = Draft::of_rock(content, id, Rng::new(rng.bits().into(), 0));
        if bare {
            draft.place_rooms(usize::MAX, &[], true)
        } else {
            draft.place_rooms(rooms, pieces, false)
        }
        let links = draft.possible_links();
        let score = links.iter().map(|link| LINK_WORTH - link.cells.len() as i32).sum();
        let joins_all = needed(&links, draft.rooms.len()).iter().filter(|&&needed| needed).count()
            + 1
            == draft.rooms.len();
        if joins_all && best.as_ref().is_none_or(|best| score > best.0) {
            best = Some((score, draft, links));
        }
        if tries + 1 >= TRIES
            && let Some((_, mut draft, links)) = best.take()
        {
            for (link, needed) in links.iter().zip(needed(&links, draft.rooms.len())) {
                let secret =
                    !needed && draft.region.layout.has_doors() && draft.rng.chance(SECRET_PERCENT);
                draft.dig(link, secret);
            }
            return draft;
        }
    }
    unreachable!("bare rooms can always be joined")
}

/// For each link, whether it joins rooms that the links before it do not.
fn needed(links: &[Link], rooms: usize) -> Vec<bool> {
    // Rooms that are joined share a number.
    let mut groups: Vec<usize> = (0..rooms).collect();
    let join = |link: &Link| {
        let [one, other] = link.rooms.map(|room| groups[room]);
        groups.iter_mut().filter(|group| **group == other).for_each(|group| *group = one);
        one != other
    };
    links.iter().map(join).collect()
}

/// The largest set of a room's cells between which there is a safe way.
fn open_part(content: &Content, room: &Blueprint) -> Vec<Pos> {
    let footing = safe_footing(content, room);
    let mut left: Vec<Pos> = footing.find(|&footing| footing == Footing::Open(1)).collect();
    let mut largest = Vec::new();
    while left.len() > largest.len() {
        let flow = Flow::towards(footing.clone(), [left[0]]);
        let joined: Vec<Pos> = left.extract_if(.., |pos| flow.cost(*pos).is_some()).collect();
        largest = std::cmp::max_by_key(largest, joined, Vec::len);
    }
    largest
}

impl<'a> Draft<'a> {
    fn of_rock(content: &'a Content, id: FloorId, rng: Rng) -> Self {
        let mut blueprint = Blueprint::empty(content, id, LATTICE * PITCH + 1);
        blueprint.terrain.values_mut().fill(content.rules.terrain.wall);
        Self { content, region: &content[id.region], blueprint, rooms: Vec::new(), rng }
    }

    /// Puts rooms in the sectors round one that is picked at random, each drawn in towards that one.
    fn place_rooms(&mut self, count: usize, pieces: &[&Piece], bare: bool) {
        let middle =
            ivec2(self.rng.range(PITCH.x..=3 * PITCH.x), self.rng.range(PITCH.y..=2 * PITCH.y));
        let mut sectors: Vec<Pos> = cells_in(Pos::ZERO, LATTICE - 1).collect();
        sectors.sort_by_cached_key(|&sector| {
            (sector * PITCH + PITCH / 2).manhattan_distance(middle) as i32 + self.rng.below(PITCH.x)
        });
        sectors.truncate(count);
        self.rng.shuffle(&mut sectors);
        for (index, &sector) in sectors.iter().enumerate() {
            let piece = index.checked_sub(PLAIN_ROOMS).and_then(|index| pieces.get(index));
            let part = match piece {
                Some(piece) => {
                    pieces::turned_at_random(self.content, self.blueprint.id, piece, &mut self.rng)
                }
                None => self.plain_room(bare),
            };
            let (first, size) = (sector * PITCH + 1, part.terrain.size());
            let corner = (middle - size / 2).clamp(first, first + LARGEST_ROOM - size);
            self.blueprint.stamp(&part, |pos| corner + pos);
            let cells =
                open_part(self.content, &part).into_iter().map(|pos| corner + pos).collect();
            let wants_monsters = piece.is_none_or(|piece| piece.is_stocked());
            self.rooms.push(Room {
                sector,
                cells,
                is_piece: piece.is_some(),
                wants_monsters,
                neighbours: Vec::new(),
            });
        }
    }

    fn plain_room(&mut self, bare: bool) -> Blueprint {
        let (roles, region) = (&self.content.rules.terrain, self.region);
        let shape =
            if bare { mapgen::bare(&mut self.rng) } else { region.layout.room(&mut self.rng) };
        let terrain = shape.map(|ground| match ground {
            Ground::Rock => roles.wall,
            Ground::Floor => roles.floor,
            Ground::Shallow => region.shallow,
            Ground::Deep => region.deep,
        });
        let mut room = Blueprint {
            terrain,
            ..Blueprint::empty(self.content, self.blueprint.id, shape.size())
        };
        // A ragged wall can cut off a cell or two.
        let open = open_part(self.content, &room);
        for pos in shape.find(|&ground| ground == Ground::Floor).filter(|pos| !open.contains(pos)) {
            room.terrain[pos] = roles.wall;
        }
        room
    }

    /// One of the shortest links between each two rooms that lie side by side.
    fn possible_links(&mut self) -> Vec<Link> {
        let mut owner: Grid<Option<usize>> = self.blueprint.terrain.map(|_| None);
        for (index, room) in self.rooms.iter().enumerate() {
            room.cells.iter().for_each(|&pos| owner[pos] = Some(index));
        }
        let is_rock =
            |pos: Pos| self.blueprint.terrain.get(pos) == Some(&self.content.rules.terrain.wall);
        let mut links = Vec::new();
        for (index, room) in self.rooms.iter().enumerate() {
            for step in [IVec2::X, IVec2::Y] {
                let tunnel = |&from: &Pos| {
                    // With rock on both sides, it cannot break into a vault.
                    let is_buried = |&pos: &Pos| {
                        [pos, pos + step.perp(), pos - step.perp()].into_iter().all(is_rock)
                    };
                    let cells: Vec<Pos> =
                        (1..).map(|far| from + step * far).take_while(is_buried).collect();
                    let other = (*owner.get(*cells.last()? + step)?)?;
                    (self.rooms[other].sector == room.sector + step)
                        .then_some(Link { rooms: [index, other], cells })
                };
                let mut tunnels: Vec<Link> = room.cells.iter().filter_map(tunnel).collect();
                self.rng.shuffle(&mut tunnels);
                links.extend(tunnels.into_iter().min_by_key(|link| link.cells.len()));
            }
        }
        self.rng.shuffle(&mut links);
        links
    }

    fn dig(&mut self, Link { rooms: [one, other], cells }: &Link, secret: bool) {
        let roles = &self.content.rules.terrain;
        // A secret way is hidden from both ends.
        let ends = [cells[0], cells[cells.len() - 1]];
        cells.iter().for_each(|&pos| self.blueprint.terrain[pos] = roles.floor);
        if secret {
            return ends
                .into_iter()
                .for_each(|pos| self.blueprint.terrain[pos] = roles.secret_door);
        }
        // A set piece's monsters stay in it until the hero comes.
        let pieces = [*one, *other].map(|room| self.rooms[room].is_piece);
        if self.region.layout.has_doors() && (pieces != [false; 2] || self.rng.chance(DOOR_PERCENT))
        {
            self.blueprint.terrain[ends[usize::from(pieces[1])]] = roles.door;
        }
        self.rooms[*one].neighbours.push(*other);
        self.rooms[*other].neighbours.push(*one);
    }
}
