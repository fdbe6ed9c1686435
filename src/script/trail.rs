//! Has set-up code say which statement each of its calls is in, so that a helper's callers can be told apart.
//!
//! Steps run a copy of the functions without these marks, and so pay nothing for them.

use rhai::{Expr, ScriptFuncDef, ScriptFuncPayload, Stmt, StmtBlock};

use super::program::line_of;
use super::rewrite::free_variable;
use super::walk::Visitor;

/// Starts the name of a variable that is read before each statement. The statement's line follows.
pub const MARK: char = '@';

/// The line of the statement that is running at each depth of calls, or 0.
#[derive(Default)]
pub struct Trail(Vec<u16>);

impl Trail {
    /// Notes that a statement begins, and gives the lines of its two nearest callers.
    pub fn begin(&mut self, depth: usize, line: u16) -> [u16; 2] {
        self.0.resize(depth, 0);
        let mut callers = self.0.iter().rev().copied().filter(|line| *line > 0);
        let nearest = [(); 2].map(|()| callers.next().unwrap_or(0));
        self.0.push(line);
        nearest
    }
}

struct Marker;

impl Visitor for Marker {
    fn walk_block(&mut self, block: &mut StmtBlock) {
        for mut statement in std::mem::take(block.statements_mut()) {
            self.walk_statement(&mut statement);
            let position = statement.position();
            let mark = free_variable(format!("{MARK}{}", line_of(position)).into(), position);
            block.statements_mut().extend([Stmt::Expr(Box::new(mark)), statement]);
        }
    }
}

pub fn marked_function(function: &ScriptFuncDef) -> ScriptFuncDef {
    let mut function = function.clone();
    let ScriptFuncPayload::Statements(body) = &mut function.body;
    Marker.walk_block(body);
    function
}

pub fn marked_code(mut code: Expr) -> Expr {
    Marker.walk_expression(&mut code);
    code
}
