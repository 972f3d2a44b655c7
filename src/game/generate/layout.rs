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
/// The rooms that are never set pieces: those of the start, the stairs and the shrine.
const PLAIN_ROOMS: usize = 3;
/// After this many layouts that fall apart, bare rooms are used, which cannot.
const TRIES: usize = 200;
/// The chances that two rooms which are joined already get a way of their own, and that it is secret.
const LOOP_PERCENT: i32 = 85;
const SECRET_PERCENT: i32 = 15;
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
    let pitch = LARGEST_ROOM + 1;
    let mut rock = Blueprint::empty(content, id, LATTICE * pitch + 1);
    rock.terrain.values_mut().fill(content.rules.terrain.wall);
    for tries in 0.. {
        let (region, blueprint) = (&*content[id.region], rock.clone());
        let mut draft = Draft { content, region, blueprint, rooms: Vec::new(), rng };
        let mut sectors: Vec<Pos> = cells_in(Pos::ZERO, LATTICE - 1).collect();
        draft.rng.shuffle(&mut sectors);
        let bare = tries >= TRIES;
        sectors.truncate(if bare { usize::MAX } else { (region.rooms as usize).max(pieces.len() + PLAIN_ROOMS) });
        for (index, &sector) in sectors.iter().enumerate() {
            let piece = index
                .checked_sub(PLAIN_ROOMS)
                .and_then(|index| pieces.get(index))
                .filter(|_| !bare);
            let part = match piece {
                Some(piece) => pieces::turned_at_random(content, id, piece, &mut draft.rng),
                None => draft.plain_room(bare),
            };
            let slack = LARGEST_ROOM - part.terrain.size();
            let corner = sector * pitch
                + 1
                + ivec2(draft.rng.range(0..=slack.x), draft.rng.range(0..=slack.y));
            draft.blueprint.stamp(&part, |pos| corner + pos);
            let cells = open_part(content, &part).into_iter().map(|pos| corner + pos).collect();
            draft.rooms.push(Room {
                sector,
                cells,
                is_piece: piece.is_some(),
                neighbours: Vec::new(),
            });
        }
        if draft.join_rooms(tries < TRIES / 2) {
            return draft;
        }
        rng = draft.rng;
    }
    unreachable!("bare rooms can always be joined")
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

impl Draft<'_> {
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

    /// Digs enough links to join all rooms, and some more for loops. Says whether it could,
    /// and with `loops`, whether there were enough to choose from.
    fn join_rooms(&mut self, loops: bool) -> bool {
        let mut links = self.possible_links();
        if loops && links.len() < self.rooms.len() * 5 / 4 {
 return false;
 }
        self.rng.shuffle(&mut links);
        // Rooms that are joined share a number.
        let mut groups: Vec<usize> = (0..self.rooms.len()).collect();
        for link in links {
            let [one, other] = link.rooms.map(|room| groups[room]);
            if one != other {
                groups.iter_mut().filter(|group| **group == other).for_each(|group| *group = one);
                self.dig(&link, false);
            } else if self.rng.chance(LOOP_PERCENT) {
                let secret = self.region.layout.has_doors() && self.rng.chance(SECRET_PERCENT);
                self.dig(&link, secret);
            }
        }
        groups.iter().all(|&group| group == groups[0])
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
