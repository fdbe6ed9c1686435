//! `a.b[c].d()` as a list. Rhai nests it to the right.

use rhai::{ASTFlags, Expr, FnCallExpr, Position};

#[derive(Clone, Copy)]
pub enum Link<'a> {
    Property(&'a str, Position),
    Method(&'a FnCallExpr, Position),
    Index(&'a Expr),
}

impl<'a> Link<'a> {
    pub fn property(&self) -> Option<&'a str> {
        if let Self::Property(name, _) = self { Some(name) } else { None }
    }
}

/// What an expression starts with, and the links after that.
pub fn split(whole: &Expr) -> (&Expr, Vec<Link<'_>>) {
    let (Expr::Dot(first, ..) | Expr::Index(first, ..)) = whole else { return (whole, Vec::new()) };
    let (mut links, mut rest) = (Vec::new(), Some(whole));
    while let Some(node @ (Expr::Dot(pair, flags, _) | Expr::Index(pair, flags, _))) = rest {
        let is_index = matches!(node, Expr::Index(..));
        let link;
        (link, rest) = match &pair.rhs {
            Expr::Dot(next, ..) | Expr::Index(next, ..) if !(is_index && flags.contains(ASTFlags::BREAK)) => {
                (&next.lhs, Some(&pair.rhs))
            }
            last => (last, None),
        };
        links.push(match link {
            Expr::Property(property, position) if !is_index => Link::Property(&property.2, *position),
            Expr::MethodCall(call, position) if !is_index => Link::Method(call, *position),
            index => Link::Index(index),
        });
    }
    (&first.lhs, links)
}

/// The name of a variable that has no `module::` before it.
pub fn variable(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Variable(variable, ..) if variable.2.is_empty() => Some(&variable.1),
        _ => None,
    }
}
