//! Random play with everything at once, against a ledger and a bag that adds one item at a time.

use super::*;
use proptest::prelude::*;
use std::collections::BTreeMap;

const IDS: [&str; 7] = ["log", "plank", "coin", "sword", "ring", "potion", "key"];

/// What the player's bag may weigh, and the most potions that its rule lets in.
const WEIGHT_LIMIT: f32 = 24.0;
const MOST_POTIONS: u32 = 6;

#[derive(Debug, Clone, Copy)]
enum Action {
    Find,
    Craft,
    CraftAll,
    Buy,
    Sell,
    Use,
    Wear,
    Drop,
    Walk,
    Drag,
    Send,
    Split,
    Sort,
    Resize,
    Reload,
    Click,
    ShiftClick,
    Spread,
    PutOne,
}

#[derive(Debug, Clone)]
struct Step {
    action: Action,
    item: usize,
    count: u32,
    inventories: [usize; 2],
    slots: [usize; 2],
}

fn any_step() -> impl Strategy<Value = Step> {
    use Action::*;
    let actions = vec![
        Find, Find, Find, Find, Craft, CraftAll, Buy, Buy, Sell, Use, Wear, Drop, Walk, Drag, Drag,
        Send, Split, Sort, Resize, Reload, Click, ShiftClick, Spread, PutOne,
    ];
    let inventory = || prop::sample::select(vec![0, 0, 0, 1, 2]);
    (
        prop::sample::select(actions),
        0..IDS.len(),
        1..14_u32,
        [inventory(), inventory()],
        [0..6_usize, 0..6_usize],
    )
        .prop_map(|(action, item, count, inventories, slots)| Step {
            action,
            item,
            count,
            inventories,
            slots,
        })
}

/// How many there are of each id with each data.
type Ledger = BTreeMap<(String, String), i64>;

fn book(ledger: &mut Ledger, item: &ItemKind, count: i64) {
    *ledger.entry((item.id().to_string(), item.data().to_string())).or_default() += count;
    ledger.retain(|_, count| *count != 0);
}

/// The player's slots, with the rules written the slow way.
#[derive(Clone)]
struct PlainBag(Vec<Vec<ItemKind>>);

impl PlainBag {
    fn of(inventory: &Inventory) -> Self {
        let slot = |at| {
            inventory
                .get(SlotIndex(at))
                .map(|stack| vec![stack.item().clone(); stack.count() as usize])
        };
        Self(inventory.all().map(|at| slot(at).unwrap_or_default()).collect())
    }

    fn add_one(&mut self, item: &ItemKind) -> bool {
        let all = || self.0.iter().flatten();
        let is_too_heavy = item.weight() > 0.0
            && all().map(ItemKind::weight).sum::<f32>() + item.weight() > WEIGHT_LIMIT;
        let is_capped = item.id().as_str() == "potion"
            && all().filter(|it| *it == item).count() >= MOST_POTIONS as usize;
        let joins = |slot: &Vec<ItemKind>| {
            slot.first().is_some_and(|it| it == item && it.data() == item.data())
                && slot.len() < item.limit() as usize
        };
        match self.0.iter().position(joins).or(self.0.iter().position(Vec::is_empty)) {
            Some(slot) if !is_too_heavy && !is_capped => self.0[slot].push(item.clone()),
            _ => return false,
        }
        true
    }

    fn take_one(&mut self, item: &ItemKind) -> bool {
        self.0.iter_mut().find(|slot| slot.first() == Some(item)).and_then(Vec::pop).is_some()
    }

    fn text(&self) -> Vec<(Option<String>, usize)> {
        self.0
            .iter()
            .map(|slot| (slot.first().map(|it| format!("{}{}", it.id(), it.data())), slot.len()))
            .collect()
    }
}

struct World {
    game: Game,
    player: Handle<Node>,
    inventories: [SharedInventory; 3],
    expected: Ledger,
    events: ItemEvents,
}

impl World {
    fn new() -> Self {
        let mut game = Game::new();
        let player = game.add_player(Dropper::default());
        let inventories = [game.items.player(), game.chest(), game.items.equipment()];
        inventories[0].lock().set_weight_limit(Some(WEIGHT_LIMIT));
        inventories[0].lock().set_rule(|wish| {
            match (wish.item.id().as_str(), wish.from, wish.to) {
                ("potion", None, _) => {
                    MOST_POTIONS.saturating_sub(wish.inventory.count(wish.item) as u32)
                }
                ("key", _, None) => 0,
                _ => wish.count,
            }
        });
        let shop = Panel::shop("smith", &game.file("smith.shop"));
        game.open(vec![Panel::equipment(), Panel::inventory("chest", &None), shop]);
        let mut world = Self {
            events: game.items.listen(),
            game,
            player,
            inventories,
            expected: Ledger::new(),
        };
        world.expected = world.totals();
        world
    }

    fn saved(&self) -> Vec<InventorySave> {
        let stock = self.game.items.named("smith", &None);
        self.inventories.iter().chain([&stock]).map(|inventory| inventory.lock().save()).collect()
    }

    /// Of the slots, what is kept, the shop and the ground.
    fn totals(&mut self) -> Ledger {
        let mut totals = Ledger::new();
        for saved in self.saved() {
            for stack in serde_json::json!(saved)["stacks"].as_array().unwrap() {
                let data = serde_json::from_value(stack["data"].clone()).unwrap_or_default();
                let item = self.game.kind(stack["item"].as_str().unwrap()).with_data(data);
                book(&mut totals, &item, stack["count"].as_i64().unwrap());
            }
        }
        self.game.lying().iter().for_each(|(item, count)| book(&mut totals, item, (*count).into()));
        totals
    }

    /// Enters what the game was told of, at the prices in the files.
    fn book_events(&mut self) {
        for event in self.events.take() {
            let (times, changes): (u32, &[(&str, i64)]) = match event {
                ItemEvent::Crafted { times, .. } => (times, &[("log", -1), ("plank", 4)]),
                ItemEvent::Bought { item, count, .. } if item.limit() == 1 => {
                    (count, &[("coin", -5), ("log", -1)])
                }
                ItemEvent::Bought { count, .. } => (count, &[("coin", -3), ("potion", 1)]),
                ItemEvent::Sold { item, count, .. } if item.limit() == 1 => (count, &[("coin", 2)]),
                ItemEvent::Sold { count, .. } => (count, &[("coin", 1)]),
                ItemEvent::Used { .. } => (1, &[("potion", -1)]),
                _ => continue,
            };
            for (id, change) in changes {
                book(&mut self.expected, &self.game.kind(id), change * i64::from(times));
            }
        }
    }

    fn play(&mut self, step: &Step) -> Result<(), ItemError> {
        let items = self.game.items.clone();
        let [this, other] = step.inventories.map(|at| self.inventories[at].clone());
        let [slot, to] = step.slots.map(SlotIndex);
        let (player, id) = (items.player(), IDS[step.item]);
        match step.action {
            Action::Find => self.find(
                if id == "sword" { self.game.sword(step.count % 3) } else { self.game.kind(id) },
                step.count,
            ),
            Action::Craft => self.craft(step.count % 4 + 1)?,
            Action::CraftAll => _ = items.craft_all(&self.game.file("planks.recipe"), &player)?,
            Action::Buy => self.game.smith().buy(
                &self.game.kind(["sword", "potion"][step.item % 2]),
                step.count % 2 + 1,
                &player,
            )?,
            Action::Sell => self.game.smith().sell(slot, step.count, &player)?,
            Action::Use => items.use_slot(&this, slot)?,
            Action::Wear => self.wear(),
            Action::Drop => items.drop_slot(&this, slot, step.count)?,
            Action::Walk => self.game.stage.graph()[self.player].set_position_xyz(
                (step.count % 2) as f32 * 5.0,
                0.0,
                0.0,
            ),
            Action::Drag => {
                let drag = if step.count < 5 {
                    this.lock().drag_half(slot)
                } else {
                    this.lock().drag(slot)
                };
                match drag {
                    Some(drag) if this.name() == other.name() => _ = this.lock().drop_on(&drag, to),
                    Some(drag) => _ = this.lock().drop_into(&drag, &mut other.lock(), to),
                    None => (),
                }
            }
            Action::Send => _ = this.lock().send_across(slot),
            Action::Split => _ = this.lock().split(slot, step.count),
            Action::Sort => this.lock().sort(0..9),
            Action::Resize => player.lock().resize(step.slots[0] + 2).unwrap(),
            Action::Reload => {
                let before = self.saved();
                for slot in [2, 1].map(SaveSlot) {
                    self.game.stage.kit.saves.with(|saves| saves.switch_to(slot).unwrap());
                }
                assert_eq!(self.saved(), before);
            }
            Action::Click | Action::ShiftClick | Action::Spread | Action::PutOne => {
                self.gesture(step)
            }
        }
        Ok(())
    }

    fn find(&mut self, item: ItemKind, count: u32) {
        let mut player = self.inventories[0].lock();
        let mut plain = PlainBag::of(&player);
        let fitting = (0..count).filter(|_| plain.add_one(&item)).count() as u32;
        assert_eq!(player.room_for(&item).min(count.into()), u64::from(fitting));
        assert_eq!(player.add(&item, count), count - fitting);
        assert_eq!(PlainBag::of(&player).text(), plain.text());
        book(&mut self.expected, &item, fitting.into());
    }

    fn craft(&mut self, times: u32) -> Result<(), ItemError> {
        let (game, player) = (&self.game, &self.inventories[0]);
        let mut plain = PlainBag::of(&player.lock());
        let works = (0..times).all(|_| plain.take_one(&game.kind("log")))
            && (0..4 * times).all(|_| plain.add_one(&game.kind("plank")));
        let result = game.items.craft(&game.file("planks.recipe"), times, player);
        assert_eq!(result.is_ok(), works);
        assert!(!works || PlainBag::of(&player.lock()).text() == plain.text());
        result
    }

    fn wear(&mut self) {
        let mut equipment = self.inventories[2].lock();
        let Some(old) = equipment.equipped("weapon").map(|stack| stack.item().clone()) else {
            return;
        };
        let data = old.data().with("wear", old.data().get::<u32>("wear").unwrap() + 1).unwrap();
        equipment.set_data(SlotIndex(0), data.clone());
        book(&mut self.expected, &old, -1);
        book(&mut self.expected, &old.with_data(data), 1);
    }

    fn gesture(&mut self, step: &Step) {
        let name = |inventory: usize, slot: usize| match inventory {
            0 => format!("slot-{}", slot % self.inventories[0].lock().all().len()),
            1 => format!("chest-{}", slot % 3),
            _ => ["equip-weapon", "equip-ring"][slot % 2].to_owned(),
        };
        let way = [
            name(step.inventories[0], step.slots[0]),
            name(0, step.item),
            name(step.inventories[1], step.slots[1]),
        ];
        let (way, game) = (way.each_ref().map(String::as_str), &mut self.game);
        game.hold_keys(matches!(step.action, Action::ShiftClick | Action::Spread), false);
        match step.action {
            Action::Click => (0..=step.count % 2).for_each(|_| game.click(way[0])),
            Action::ShiftClick => game.click(way[0]),
            Action::Spread => game.drag(&way),
            _ => {
                game.carry(&way[..2]);
                game.press(MouseButton::Right);
                game.point(way[2]);
                game.release(MouseButton::Right);
                game.point("outside");
                game.release(MouseButton::Left);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn nothing_is_gained_lost_or_altered_but_by_the_deals_that_were_announced(steps in prop::collection::vec(any_step(), 40..160)) {
        let mut world = World::new();
        for step in &steps {
            let before = world.saved();
            if world.play(step).is_err() {
                prop_assert_eq!(world.saved(), before, "{:?} was refused", step);
            }
            world.game.stage.steps(3);
            world.book_events();
            prop_assert_eq!(world.totals(), world.expected.clone(), "after {:?}", step);
            for (inventory, most) in world.inventories.iter().zip([u32::MAX, u32::MAX, 1]) {
                let inventory = inventory.lock();
                let weight: f32 = inventory.stacks().map(|(_, stack)| stack.item().weight() * stack.count() as f32).sum();
                prop_assert!(inventory.weight() == weight && weight <= inventory.weight_limit().unwrap_or(f32::MAX));
                for (slot, stack) in inventory.stacks() {
                    prop_assert!((1..=stack.item().limit().min(most)).contains(&stack.count()) && inventory.accepts(slot, stack.item()));
                }
            }
        }
    }
}
