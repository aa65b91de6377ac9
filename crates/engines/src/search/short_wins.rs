//! Finds a forced win that takes few moves, in a game too wide or too long to search depth first.
//!
//! This is proof-number search: it always looks next where the fewest positions are left to prove a win. A proof is a
//! finite tree of moves, so it holds whatever else the game has.

use whowins_language::eval::{Answers, Failure, Verdict};
use whowins_language::limits::{Meter, Stop, milliseconds};
use whowins_language::rules::Player;

use super::space::{Edge, End, Key, Link, Space};

const NEVER: u32 = u32::MAX;
const MOST_DOUBT: usize = 30;

#[derive(Clone)]
struct Node {
    key: Key,
    mover: Player,
    /// For each player, about how many positions are left to look at before they are shown to win.
    left: [u32; 2],
    /// The move that leads here, and how many times as hard a win through it is taken to be as one through the likeliest.
    label: u16,
    doubt: u16,
    /// Empty until it has been looked at, and where play is over.
    children: std::ops::Range<u32>,
}

impl Node {
    fn new(key: Key, mover: Player) -> Node {
        Node { key, mover, left: [1; 2], label: 0, doubt: 1, children: 0..0 }
    }

    /// What is left through this move, for the player who may choose it.
    fn left_as_a_choice(&self, player: Player) -> u32 {
        let left = self.left[player as usize];
        if left == NEVER { NEVER } else { left.saturating_mul(self.doubt.into()).min(NEVER - 2) }
    }

    fn won_by(winner: Option<Player>) -> Node {
        let left = Player::BOTH.map(|player| if Some(player) == winner { 0 } else { NEVER });
        Node { left, ..Node::new(0, Player::First) }
    }

    fn over((amount, is_own): End, mover: Player) -> Node {
        Node::won_by((amount != 0).then_some(if is_own { mover } else { mover.other() }))
    }
}

struct Tree<'a> {
    space: &'a mut dyn Space,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// For each player, the move that has last been shown to win.
    killers: [Option<u16>; 2],
}

impl Tree<'_> {
    fn children(&self, at: usize) -> &[Node] {
        &self.nodes[self.nodes[at].children.start as usize..self.nodes[at].children.end as usize]
    }

    fn expand(&mut self, at: usize, meter: &mut Meter) -> Result<(), Failure> {
        let Node { key, mover, .. } = self.nodes[at];
        if let Some(end) = self.space.expand(key, true, &mut self.edges, meter)? {
            self.nodes[at].left = Node::over(end, mover).left;
            return Ok(());
        }
        // A move that loses at once matters only where no other is left.
        self.edges.retain(|edge| edge.link != Link::Loss);
        let (first, end) =
            (self.nodes.len(), u32::try_from(self.nodes.len() + self.edges.len()).or(Err(Stop::Memory))?);
        // The search that has paused for this one keeps its table.
        meter.budget().check_memory(8 * size_of::<Node>() * end as usize + 3 * self.space.bytes())?;
        let (is_sorted, killer) = (self.space.sort(key, &mut self.edges), self.killers[mover as usize]);
        meter.spend(self.edges.len() as u64 * if is_sorted { 4 } else { 1 } / 2)?;
        self.nodes.extend(self.edges.drain(..).enumerate().map(|(rank, edge)| {
            let doubt = if killer == Some(edge.label) {
                1
            } else {
                2 + if is_sorted { rank.min(MOST_DOUBT) as u16 } else { 0 }
            };
            let next = Node::new(edge.key, if edge.link == Link::Pass { mover.other() } else { mover });
            Node { label: edge.label, doubt, ..if edge.link == Link::Win { Node::won_by(Some(mover)) } else { next } }
        }));
        self.nodes[at].children = first as u32..end;
        if self.nodes[at].children.is_empty() {
            self.nodes[at].left = Node::won_by(Some(mover.other())).left;
        }
        Ok(())
    }

    /// Each move adds one, so that a long line with no choices does not hide a short one.
    fn update(&mut self, at: usize) {
        if self.nodes[at].children.is_empty() {
            return;
        }
        self.nodes[at].left = Player::BOTH.map(|player| {
            let each = self.children(at).iter().map(|child| child.left[player as usize]);
            let sum = |sum: u32, left: u32| {
                if sum.max(left) == NEVER { NEVER } else { sum.saturating_add(left).min(NEVER - 2) }
            };
            let choices = self.children(at).iter().map(|child| child.left_as_a_choice(player));
            match if player == self.nodes[at].mover { choices.min().unwrap_or(NEVER) } else { each.fold(0, sum) } {
                settled @ (0 | NEVER) => settled,
                left => (left + 1).min(NEVER - 2),
            }
        });
        let mover = self.nodes[at].mover as usize;
        let winning = self.children(at).iter().find(|child| child.left[mover] == 0 && child.key != 0);
        self.killers[mover] = winning.map(|child| child.label).or(self.killers[mover]);
    }

    /// Looks at the position that brings a proof for this player nearest.
    fn advance(&mut self, player: Player, meter: &mut Meter) -> Result<(), Failure> {
        let (mut path, mut at) = (vec![0], 0);
        while !self.nodes[at].children.is_empty() {
            // The opponent's likeliest defence goes first, as it is the likeliest to hold.
            let is_own = player == self.nodes[at].mover;
            let left =
                |child: &Node| if is_own { child.left_as_a_choice(player) } else { child.left[player as usize].min(1) };
            let open = self.children(at).iter().map(left).zip(0..).filter(|it| it.0 != 0);
            meter.spend(1 + self.children(at).len() as u64 / 12)?;
            at = self.nodes[at].children.start as usize + open.min().expect("an open position has an open move").1;
            path.push(at);
        }
        self.expand(at, meter)?;
        path.into_iter().rev().for_each(|at| self.update(at));
        Ok(())
    }
}

/// Who wins, if either player does. It goes on until the meter stops it.
fn winner(space: &mut dyn Space, key: Key, mover: Player, meter: &mut Meter) -> Result<Option<Player>, Failure> {
    let mut tree = Tree { space, nodes: vec![Node::new(key, mover)], edges: Vec::new(), killers: [None; 2] };
    // The two proofs take turns. The player to move is the likelier to have a short win.
    for player in [mover, mover, mover, mover.other()].into_iter().cycle() {
        match tree.nodes[0].left {
            left if left.contains(&0) || left == [NEVER; 2] => break,
            left if left[player as usize] != NEVER => tree.advance(player, meter)?,
            _ => {}
        }
    }
    Ok(Player::BOTH.into_iter().find(|&player| tree.nodes[0].left[player as usize] == 0))
}

/// The game has no scores, and the space does not take boards apart.
pub fn search(space: &mut dyn Space, sides: &[Player], meter: &mut Meter) -> Result<Answers, Failure> {
    let mut roots = Vec::new();
    (0..sides.len()).try_for_each(|index| space.roots(index, &mut roots))?;
    let winners = roots.into_iter().zip(sides).map(|(key, &mover)| winner(space, key, mover, meter));
    winners.collect::<Result<_, _>>().map(Answers::of_winners)
}

/// The pauses of a depth-first search from one start, in which this one has a turn.
pub struct Turns {
    began: u64,
    taken: usize,
}

impl Turns {
    /// After so much effort, so much.
    const PLAN: [(u64, u64); 3] = [
        (milliseconds(200), milliseconds(30)),
        (milliseconds(700), milliseconds(150)),
        (milliseconds(3000), milliseconds(500)),
    ];

    /// With `is_off`, as in a game with scores, there are none.
    pub fn new(is_off: bool, meter: &Meter) -> Turns {
        Turns { began: meter.spent(), taken: if is_off { Turns::PLAN.len() } else { 0 } }
    }

    /// What the meter reads when the next is due.
    pub fn next(&self) -> u64 {
        Turns::PLAN.get(self.taken).map_or(u64::MAX, |turn| self.began + turn.0)
    }

    /// Takes the next turn, and gives what it has shown, if anything.
    pub fn take(&mut self, space: &mut dyn Space, key: Key, mover: Player, meter: &mut Meter) -> Option<Verdict> {
        self.taken += 1;
        meter.within(Turns::PLAN[self.taken - 1].1, |meter| winner(space, key, mover, meter)).ok().map(Verdict::won_by)
    }
}
