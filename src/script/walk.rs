//! Visits a Rhai syntax tree and lets the visitor change it. Rhai's own walker only reads.

use rhai::{Expr, FlowControl, FnCallExpr, Stmt, StmtBlock};

/// Each method is called before the node's children are visited.
pub trait Visitor: Sized {
    fn statement(&mut self, _: &mut Stmt) {}
    fn expression(&mut self, _: &mut Expr) {}

    fn walk_block(&mut self, block: &mut StmtBlock) {
        block.statements_mut().iter_mut().for_each(|statement| self.walk_statement(statement));
    }

    fn walk_statement(&mut self, statement: &mut Stmt) {
        // As an expression, a call needs no second case in any visitor.
        if let Stmt::FnCall(call, position) = statement {
            *statement = Stmt::Expr(Box::new(Expr::FnCall(call.clone(), *position)));
        }
        self.statement(statement);
        match statement {
            Stmt::If(flow, ..) | Stmt::While(flow, ..) | Stmt::Do(flow, ..) => walk_flow(self, flow),
            Stmt::For(looped, ..) => walk_flow(self, &mut looped.2),
            // Its expression only names the caught value.
            Stmt::TryCatch(flow, ..) => [&mut flow.body, &mut flow.branch].into_iter().for_each(|b| self.walk_block(b)),
            Stmt::Switch(switch, ..) => {
                self.walk_expression(&mut switch.0);
                for case in &mut switch.1.expressions {
                    self.walk_expression(&mut case.lhs);
                    self.walk_expression(&mut case.rhs);
                }
            }
            Stmt::Var(definition, ..) => self.walk_expression(&mut definition.1),
            Stmt::Assignment(assignment) => {
                self.walk_expression(&mut assignment.1.lhs);
                self.walk_expression(&mut assignment.1.rhs);
            }
            Stmt::Block(block) => self.walk_block(block),
            Stmt::Expr(value) | Stmt::BreakLoop(Some(value), ..) | Stmt::Return(Some(value), ..) => {
                self.walk_expression(value);
            }
            _ => {}
        }
    }

    fn walk_expression(&mut self, expression: &mut Expr) {
        self.expression(expression);
        match expression {
            Expr::InterpolatedString(items, _) | Expr::Array(items, _) => walk_all(self, items.iter_mut()),
            Expr::And(items, _) | Expr::Or(items, _) | Expr::Coalesce(items, _) => walk_all(self, items.iter_mut()),
            Expr::Map(map, _) => walk_all(self, map.0.iter_mut().map(|(_, value)| value)),
            Expr::FnCall(call, _) | Expr::MethodCall(call, _) => {
                let FnCallExpr { args, .. } = &mut **call;
                walk_all(self, args.iter_mut());
            }
            Expr::Dot(pair, ..) | Expr::Index(pair, ..) => {
                self.walk_expression(&mut pair.lhs);
                self.walk_expression(&mut pair.rhs);
            }
            Expr::Stmt(block) => self.walk_block(block),
            _ => {}
        }
    }
}

fn walk_flow(visitor: &mut impl Visitor, flow: &mut FlowControl) {
    visitor.walk_expression(&mut flow.expr);
    visitor.walk_block(&mut flow.body);
    visitor.walk_block(&mut flow.branch);
}

fn walk_all<'a>(visitor: &mut impl Visitor, expressions: impl Iterator<Item = &'a mut Expr>) {
    expressions.for_each(|expression| visitor.walk_expression(expression));
}
