//! What every format provides.

use super::decode::{Decoder, TaintSyntax};
use super::encode::Writer;
use super::terraform::described::Described;
use crate::base::fields::Dialect;
use crate::base::model::Provider;
use crate::base::source::{Block, BlockKind, Document, ShellCommand, Value};

pub(crate) struct Codec {
    pub name: &'static str,
    pub about: &'static str,
    /// `None` if the format serves several.
    pub provider: Option<Provider>,
    /// How it writes a list of taints.
    pub syntax: TaintSyntax,
    pub reads: Reads,
    pub writer: Option<Writer>,
}

/// The kind of document that a codec takes.
pub(crate) enum Reads {
    Data(Decoding<Value>),
    /// Also plain JSON, which may be tfvars.
    Terraform(Decoding<Block>),
    Commands(Decoding<ShellCommand>),
    DataOrCommands(Decoding<Value>, Decoding<ShellCommand>),
    Described(Described),
}

pub(crate) struct Decoding<T> {
    pub detect: fn(&T) -> bool,
    pub decode: fn(&mut Decoder, &T),
}

impl Codec {
    pub fn claims(&self, document: &Document) -> bool {
        use Document::{Command, Data, Described, Terraform};
        match (&self.reads, document) {
            (
                Reads::Data(data) | Reads::DataOrCommands(data, _),
                Data(value) | Described(value),
            ) => (data.detect)(value),
            (Reads::Commands(commands) | Reads::DataOrCommands(_, commands), Command(command)) => {
                (commands.detect)(command)
            }
            (Reads::Terraform(blocks), Terraform(block)) => (blocks.detect)(block),
            (Reads::Terraform(blocks), Data(value)) => {
                as_variables(value).is_some_and(|block| (blocks.detect)(&block))
            }
            (Reads::Described(table), Terraform(block)) => {
                block.resource_type().is_some_and(|name| table.has_type(name))
            }
            _ => false,
        }
    }

    /// Does nothing with a kind of document that the codec does not take.
    pub fn decode(&self, decoder: &mut Decoder, document: &Document) {
        use Document::{Command, Data, Described, Terraform};
        decoder.reader.dialect = match self.reads {
            Reads::Terraform(_) | Reads::Described(_) => Dialect::Terraform,
            _ => Dialect::Data,
        };
        match (&self.reads, document) {
            (
                Reads::Data(data) | Reads::DataOrCommands(data, _),
                Data(value) | Described(value),
            ) => (data.decode)(decoder, value),
            (Reads::Commands(commands) | Reads::DataOrCommands(_, commands), Command(command)) => {
                (commands.decode)(decoder, command)
            }
            (Reads::Terraform(blocks), Terraform(block)) => (blocks.decode)(decoder, block),
            (Reads::Terraform(blocks), Data(value)) => {
                if let Some(block) = as_variables(value) {
                    (blocks.decode)(decoder, &block);
                }
            }
            (Reads::Described(table), Terraform(block)) => table.decode(decoder, block),
            _ => {}
        }
    }
}

fn as_variables(value: &Value) -> Option<Block> {
    let may_be_tfvars = value.is_map() && !value.has("kind");
    may_be_tfvars.then(|| Block::new(BlockKind::Variables, "variables", value.clone(), &value.span))
}
