//! Buying and selling.

use super::{slots_for, CheckedOffer, Offer, ShopResource};
use crate::inventory::{
    events::Listeners, Bag, BagResource, Inventories, Inventory, ItemError, ItemEvent, ItemKind,
    SharedInventory, SlotIndex, StartingStack, MAX_SLOTS,
};
use std::sync::Arc;

/// A shop that is open for business. Each deal happens whole or not at all. The shop has no purse: what
/// the player pays is gone, and what the shop pays is new.
#[derive(Debug, Clone)]
pub struct Trader {
    offers: Arc<[CheckedOffer]>,
    stock: SharedInventory,
    listeners: Listeners,
}

impl Inventories {
    /// Opens a shop. Its stock is the [inventory](Self::named) called `name`, and so is part of the save.
    pub fn shop(&self, name: &str, shop: &Option<ShopResource>) -> Result<Trader, ItemError> {
        if name.is_empty() {
            return Err(self.unusable("A shop has no name for its stock. Give it one.".to_owned()));
        }
        let (offers, bag) = self.checked(shop, |shop| {
            let offers = shop.checked()?;
            let starting =
                |offer: &Offer| StartingStack { item: offer.item.clone(), count: offer.stock };
            let mut bag = Bag::default();
            bag.slots = slots_for(&offers).max(1) as u32;
            bag.hotbar_width = 0;
            bag.contents = shop.offers.iter().map(starting).collect();
            Ok((offers, bag))
        })?;
        let stock = self.named(name, &Some(BagResource::new_embedded(bag)));
        Ok(Trader { offers: offers.into(), stock, listeners: self.listeners() })
    }
}

impl Trader {
    /// How many of `item` the shop has. `None` if it never runs out.
    pub fn stock(&self, item: &ItemKind) -> Option<u64> {
        let is_endless = self.offer(item).is_some_and(|it| it.endless);
        (!is_endless).then(|| self.stock.lock().count(item))
    }

    /// Sells `count` of `item` to `buyer`. What the shop has bought comes first, with its data.
    pub fn buy(
        &self,
        item: &ItemKind,
        count: u32,
        buyer: &SharedInventory,
    ) -> Result<(), ItemError> {
        let offer = self.offer(item).filter(|it| !it.price.is_empty() && !buyer.is(&self.stock));
        let offer = offer.ok_or_else(|| ItemError::NotForSale(item.id().clone()))?;
        let first = self.next_to_sell(&offer.item);
        buyer.lock().transaction_with(&mut self.stock.lock(), |buyer, stock| {
            let in_stock = stock.count(item).min(count.into()) as u32;
            if in_stock < count && !offer.endless {
                return Err(ItemError::SoldOut(item.id().clone()));
            }
            buyer.exchange(&offer.price, &[], count)?;
            stock.transfer(item, in_stock, buyer)?;
            Ok(buyer.add_exactly(&offer.item, count - in_stock)?)
        })?;
        self.listeners.announce(ItemEvent::Bought { inventory: buyer.clone(), item: first, count });
        Ok(())
    }

    /// Buys up to `count` of the stack in `slot` from `seller`. They join the stock, with their data.
    pub fn sell(
        &self,
        slot: SlotIndex,
        count: u32,
        seller: &SharedInventory,
    ) -> Result<(), ItemError> {
        let stack = seller.lock().get(slot).cloned().ok_or(ItemError::EmptySlot)?;
        let (item, count) = (stack.item().clone(), count.min(stack.count()));
        let offer = self.offer(&item).filter(|it| !it.pays.is_empty() && !seller.is(&self.stock));
        let offer = offer.ok_or_else(|| ItemError::NotWanted(item.id().clone()))?;
        seller.lock().transaction_with(&mut self.stock.lock(), |seller, stock| {
            if seller.permitted(&item, count, Some(slot), None) < count {
                return Err(ItemError::Refused(item.id().clone()));
            }
            seller.take_from(slot, count);
            make_room(stock, &item, count);
            stock.add_exactly(&item, count)?;
            Ok(seller.exchange(&[], &offer.pays, count)?)
        })?;
        self.listeners.announce(ItemEvent::Sold { inventory: seller.clone(), item, count });
        Ok(())
    }

    /// The first `item` in stock, with its data, or else `item` itself.
    pub(in crate::inventory) fn next_to_sell(&self, item: &ItemKind) -> ItemKind {
        let stock = self.stock.lock();
        let mut in_stock = stock.stacks().map(|(_, stack)| stack.item());
        in_stock.find(|stocked| *stocked == item).unwrap_or(item).clone()
    }

    pub(in crate::inventory) fn offers(&self) -> &[CheckedOffer] {
        &self.offers
    }

    pub(in crate::inventory) fn offer(&self, item: &ItemKind) -> Option<&CheckedOffer> {
        self.offers.iter().find(|offer| offer.item == *item)
    }

    pub(in crate::inventory) fn shelves(&self) -> &SharedInventory {
        &self.stock
    }
}

/// One stack needs one more slot at most.
fn make_room(stock: &mut Inventory, item: &ItemKind, count: u32) {
    if stock.room_for(item) < count.into() {
        // At the limit it stays as it is, and the deal fails for want of room.
        let _ = stock.resize((stock.all().len() + 1).min(MAX_SLOTS));
    }
}
