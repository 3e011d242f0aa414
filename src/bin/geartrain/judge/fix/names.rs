//! Tells a source's variables from its other words, and which of them can be used where. An edit
//! that names a variable out of its scope would only cost a build.

use std::collections::{BTreeMap, BTreeSet};

use super::outline::Outline;
use crate::judge::scan::{TokenKind, is_keyword};

/// The words that look like variables, but that no program defines.
const BUILT_IN: &str = "cin cout endl stdin stdout System Integer Math Arrays sys console process \
                        int str void Number fs readline args";

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Number,
    /// The name is indexed, or has methods.
    Container,
    Function,
}

/// As much of a name's type as its spelling shows.
#[derive(Clone, Copy, PartialEq)]
struct Type<'t> {
    /// The last word of the type that it was declared with, which a script does not have.
    declared: &'t str,
    /// The most indices that ever follow it.
    dimensions: usize,
}

pub struct Names<'o, 't> {
    outline: &'o Outline<'t>,
    roles: BTreeMap<&'t str, Role>,
    types: BTreeMap<&'t str, Type<'t>>,
    /// Whether a variable lasts to the end of its function, as in Python, and not of its block.
    outlives_its_block: bool,
}

impl<'o, 't> Names<'o, 't> {
    pub fn of(outline: &'o Outline<'t>, outlives_its_block: bool) -> Self {
        let mut roles = BTreeMap::new();
        let mut others = BTreeSet::from_iter(BUILT_IN.split_whitespace());
        for index in (0..outline.tokens.len()).filter(|&it| is_name(outline, it)) {
            let name = outline.text(index);
            let next = outline.text(index + 1);
            let is_type = is_name(outline, index + 1) && !outline.tokens[index + 1].starts_line;
            if is_type
                || outline.text(index.wrapping_sub(1)) == "new"
                || next == "::"
                || (next, outline.text(index + 2)) == ("[", "]") && is_name(outline, index + 3)
            {
                others.insert(name);
            }
            let role = roles.entry(name).or_insert(Role::Number);
            match next {
                "(" => *role = Role::Function,
                "[" | "." if *role == Role::Number => *role = Role::Container,
                _ => {}
            }
        }
        let definitions = (0..outline.statements.len()).filter(|&it| outline.is_definition(it));
        let defined: BTreeSet<&str> = definitions
            .flat_map(|it| outline.own_tokens(it))
            .map(|it| outline.text(it))
            .collect();
        roles.retain(|name, role| {
            !others.contains(name)
                && (*role != Role::Function || defined.contains(name) && *name != "main")
        });
        Self {
            outline,
            roles,
            types: types(outline),
            outlives_its_block,
        }
    }

    /// The role of the token at this index, if it is a name that the program defines.
    pub fn role_at(&self, token: usize) -> Option<Role> {
        is_name(self.outline, token).then(|| self.role(self.outline.text(token)))?
    }

    pub fn role(&self, name: &str) -> Option<Role> {
        self.roles.get(name).copied()
    }

    /// The most indices that ever follow a name.
    pub fn dimensions(&self, name: &str) -> usize {
        self.types.get(name).map_or(0, |known| known.dimensions)
    }

    /// Whether one name could stand for the other and still compile.
    pub fn are_alike(&self, one: &str, other: &str) -> bool {
        self.role(one) == self.role(other) && self.types.get(one) == self.types.get(other)
    }

    pub fn among(&self, tokens: impl Iterator<Item = usize>) -> BTreeSet<&'t str> {
        tokens
            .filter(|&it| self.role_at(it).is_some())
            .map(|it| self.outline.text(it))
            .collect()
    }

    /// The names that can be used before a block's `index`th statement. They are those that an earlier
    /// plain statement of an enclosing block has used, and those in an enclosing header.
    pub fn in_scope(&self, block: usize, index: usize) -> BTreeSet<&'t str> {
        let outline = self.outline;
        let mut names = BTreeSet::new();
        let mut place = Some((block, index));
        while let Some((block, index)) = place {
            let statements = &outline.blocks[block].statements;
            // What is declared outside a function may come after it.
            let known = if outline.is_in_function(block) {
                &statements[..index]
            } else {
                statements
            };
            for &it in known {
                let statement = &outline.statements[it];
                if statement.bodies.is_empty()
                    || (self.outlives_its_block && outline.is_control(it))
                {
                    names.extend(self.among(statement.tokens.clone()));
                }
            }
            place = outline.blocks[block].owner.map(|owner| {
                names.extend(self.among(outline.own_tokens(owner)));
                (outline.statements[owner].parent, self.position(owner))
            });
        }
        names.extend(
            self.roles
                .iter()
                .filter(|(_, role)| **role == Role::Function)
                .map(|(name, _)| name),
        );
        names
    }

    /// The names that can be used just before a statement.
    pub fn in_scope_at(&self, statement: usize) -> BTreeSet<&'t str> {
        self.in_scope(
            self.outline.statements[statement].parent,
            self.position(statement),
        )
    }

    /// The index of a statement within its block.
    pub fn position(&self, statement: usize) -> usize {
        let block = &self.outline.blocks[self.outline.statements[statement].parent];
        block.statements.partition_point(|&it| it < statement)
    }

    /// Whether a token is a name that its statement declares, as `i` and `j` are in `int i = n, j`.
    pub fn is_declared_at(&self, statement: usize, token: usize) -> bool {
        let outline = self.outline;
        let before = token.wrapping_sub(1);
        let next = |&at: &usize| Some(outline.closer(at) + 1).filter(|&next| next < token);
        let outside_brackets = || std::iter::successors(self.declared_by(statement), next);
        is_name(outline, token)
            && !outline.tokens[token].starts_line
            && match outline.text(before) {
                "," => outside_brackets().any(|at| at == before),
                _ => is_name(outline, before),
            }
    }

    /// The token of the first name that a statement declares, if it starts with a type or a `let`.
    pub fn declared_by(&self, statement: usize) -> Option<usize> {
        let outline = self.outline;
        let tokens = self.outline.statements[statement].tokens.clone();
        let first = outline.tokens[tokens.start];
        let is_in_type = |&it: &usize| {
            let token = outline.tokens[it];
            token.kind != TokenKind::Symbol
                || ["<", ">", ">>", ",", "[", "]", "::", "&", "*", "."].contains(&token.text)
        };
        let follows_a_type = |&it: &usize| {
            let before = outline.tokens[it - 1];
            is_name(outline, it)
                && (before.kind == TokenKind::Word
                    || [">", ">>", "]", "&", "*"].contains(&before.text))
        };
        // A type looks like a container where it is used as in `List.of`, but no container is compared
        // at the start of a statement.
        let is_generic = outline.text(tokens.start + 1) == "<";
        let could_be_type = first.kind == TokenKind::Word
            && !is_keyword(first.text)
            && (is_generic || self.role(first.text) != Some(Role::Container))
            && first.text != "cin";
        if !could_be_type {
            return None;
        }
        tokens
            .clone()
            .take_while(is_in_type)
            .skip(1)
            .find(follows_a_type)
    }
}

fn types<'t>(outline: &Outline<'t>) -> BTreeMap<&'t str, Type<'t>> {
    let mut types = BTreeMap::new();
    let mut last_declared = "";
    for index in (0..outline.tokens.len()).filter(|&it| is_name(outline, it)) {
        let mut before = outline.tokens[..index]
            .iter()
            .rev()
            .filter(|it| !["&", "*", "[", "]", ">", ">>"].contains(&it.text));
        let is_new = !types.contains_key(outline.text(index));
        let declared = match before.next() {
            _ if !is_new || outline.tokens[index].starts_line => "",
            Some(comma) if comma.text == "," => last_declared,
            Some(word)
                if word.kind == TokenKind::Word
                    && !is_keyword(word.text)
                    && !["let", "const", "var"].contains(&word.text) =>
            {
                word.text
            }
            _ => "",
        };
        if is_new {
            last_declared = declared;
        }
        let next_index = |&it: &usize| {
            (outline.text(it + 1) == "[")
                .then(|| outline.closer(it + 1))
                .filter(|&end| end > it + 1)
        };
        let dimensions = std::iter::successors(Some(index), next_index).count() - 1;
        let known = types.entry(outline.text(index)).or_insert(Type {
            declared,
            dimensions,
        });
        known.dimensions = known.dimensions.max(dimensions);
    }
    types
}

fn is_name(outline: &Outline<'_>, token: usize) -> bool {
    let is_member = token > 0 && [".", "::", "->"].contains(&outline.text(token - 1));
    outline
        .tokens
        .get(token)
        .is_some_and(|it| it.kind == TokenKind::Word && !is_keyword(it.text))
        && !is_member
}
