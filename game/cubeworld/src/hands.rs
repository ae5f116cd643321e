//! The rules of aiming, digging and placing.

use crate::{figure::Figure, Block, BlockKind, Hit, Planet, Walker, World};
use glam::{IVec3, Vec3};

/// A block that was dug out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dug {
    /// Where it was.
    pub position: IVec3,
    /// The block, for putting it back.
    pub block: Block,
    /// What it was.
    pub kind: BlockKind,
    /// The item that it gives.
    pub item: String,
}

/// Why a block was not placed. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// No item is held.
    #[error("Hold a block to place it.")]
    EmptyHand,
    /// What is held is not a block of this planet's table.
    #[error("That item is not a block.")]
    NotABlock,
    /// The aim meets no free block face within reach.
    #[error("Aim at a block within reach.")]
    OutOfReach,
    /// The block would overlap the player.
    #[error("You are standing there.")]
    InsidePlayer,
    /// The block would be past the building limit.
    #[error("That is too far from the planet to build.")]
    TooHigh,
}

/// Where a player looks from, and the room that the player takes up.
#[derive(Clone, Copy, Debug)]
pub struct Hands {
    eye: Vec3,
    look: Vec3,
    figure: Figure,
}

impl Walker {
    /// For aiming, digging and placing.
    pub fn hands(&self) -> Hands {
        Hands { eye: self.eye(), look: self.look(), figure: self.body() }
    }
}

impl Hands {
    pub(crate) fn hovering(eye: Vec3, look: Vec3) -> Self {
        Self { eye, look, figure: Figure::below(eye) }
    }

    /// The block under the crosshair, within `reach` metres of the eye.
    pub fn aim(&self, planet: &Planet, reach: f32) -> Option<Hit> {
        planet.cast_ray(self.eye, self.look, reach)
    }

    /// Removes the block under the crosshair, if it is within reach and breakable.
    pub fn dig(&self, world: &mut World, reach: f32) -> Option<Dug> {
        let Hit { position, block, .. } = self.aim(world, reach)?;
        let kind = world.blocks().kind(block).filter(|kind| kind.breakable)?.clone();
        let item = kind.item.clone()?;
        world.set_block(position, Block::AIR)?;
        Some(Dug { position, block, kind, item })
    }

    /// Puts a block against the face under the crosshair, and returns where.
    pub fn place(&self, world: &mut World, reach: f32, block: Block) -> Result<IVec3, Refusal> {
        world.blocks().kind(block).ok_or(Refusal::NotABlock)?;
        let hit = self.aim(world, reach).ok_or(Refusal::OutOfReach)?;
        let position = hit.position + hit.normal;
        // The eye trails the body on steps and edges, so it can be outside the box.
        if self.figure.overlaps(position) || position == self.eye.floor().as_ivec3() {
            return Err(Refusal::InsidePlayer);
        }
        if world.block(position).is_solid() {
            return Err(Refusal::OutOfReach);
        }
        world.set_block(position, block).map(|_| position).ok_or(Refusal::TooHigh)
    }

    /// Like [`place`](Self::place), for the id of the held item. Take one of it away on `Ok`.
    pub fn place_item(
        &self,
        world: &mut World,
        reach: f32,
        held: Option<&str>,
    ) -> Result<IVec3, Refusal> {
        let block = world.blocks().for_item(held.ok_or(Refusal::EmptyHand)?);
        self.place(world, reach, block.ok_or(Refusal::NotABlock)?)
    }
}
