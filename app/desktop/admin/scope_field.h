#pragma once

#include "core/model/records/catalog.h"

class QLineEdit;

/// How the administration asks for a scope, and shows one.
namespace leto {

class FormDialog;

/// It completes the catalog's names.
QLineEdit *addScopeField(FormDialog &dialog, const Catalog &catalog, const QString &label, const QString &placeholder);
/// An empty field is everything, unless there is a complaint to make about that.
Result<Scope> typedScope(const QLineEdit &field, const QString &complaintIfEmpty = {});

QString scopeText(const Scope &scope);
/// The warning about something that was made for a scope with no namespace.
QString describeNoMatch(const Scope &scope);

} // namespace leto
