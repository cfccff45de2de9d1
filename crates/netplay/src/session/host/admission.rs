//! Whom the host lets in.

use super::{Host, Member};
use crate::encoding::{NAME_LENGTH, plain_line};
use crate::packet::{Body, Identity, Packet};
use crate::reports::Listing;
use crate::session::connection::Connection;
use crate::session::{Shared, search};
use crate::transport::Address;
use std::hash::BuildHasher;

const MAX_SPECTATORS: usize = 16;

impl Host {
    /// Answers one who is no member. Nothing is kept of them until they have shown, by sending back
    /// a token, that they are at the address that they claim.
    pub(super) fn answer_stranger(&mut self, shared: &mut Shared, from: Address, packet: Packet) {
        match packet.body {
            Body::Seek { identity, padding }
                if identity.game == shared.identity.game && padding.len() >= search::PADDING =>
            {
                let listing = Listing {
                    host: self.names[0].clone(),
                    players: self.names.len() as u8,
                    seats: self.seats,
                    is_same_version: identity == shared.identity,
                };
                shared.send(from, packet.token, Body::Here { host_id: self.id, listing });
            }
            Body::Hello { nonce, identity, name, spectates } => {
                let token = self.secret.hash_one((from, nonce));
                if packet.token != token {
                    shared.send(from, nonce, Body::Challenge(token));
                } else if self.has_room_for(shared, &identity, spectates) {
                    self.admit(
                        Member::new(from, token, Connection::new(shared.now)),
                        &name,
                        spectates,
                    );
                } else {
                    self.turned_away |= identity != shared.identity;
                    shared.send(from, token, Body::Refused(shared.identity.clone()));
                }
            }
            _ => {}
        }
    }

    fn has_room_for(&self, shared: &Shared, identity: &Identity, spectates: bool) -> bool {
        let has_room = if spectates {
            self.spectators() < MAX_SPECTATORS
        } else {
            self.names.len() < usize::from(self.seats)
        };
        has_room && *identity == shared.identity
    }

    fn admit(&mut self, mut member: Member, name: &str, spectates: bool) {
        if !spectates {
            member.seat = Some(self.names.len() as u8);
            self.names.push(plain_line(name, NAME_LENGTH));
        }
        self.members.push(member);
    }
}
