#include "app/desktop/admin/scope_field.h"

#include "app/desktop/look/form_dialog.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QLineEdit>

namespace leto {

QLineEdit *addScopeField(FormDialog &dialog, const Catalog &catalog, const QString &label, const QString &placeholder)
{
    QStringList scopes;
    for (const NamespaceInfo &info : catalog.within({})) {
        const Address &address = info.address;
        scopes << toQString(address.app) << toQString(address.app + '/' + address.env)
               << toQString(address.toShortString()) << toQString("*/" + address.env);
    }
    scopes.removeDuplicates();
    QLineEdit *field = dialog.addField("scope", label, placeholder);
    auto *completer = new QCompleter(scopes, field);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    field->setCompleter(completer);
    // Enter would only close the list, although the user has picked nothing from it.
    QObject::connect(field, &QLineEdit::returnPressed, &dialog, [&dialog, completer] {
        if (completer->popup()->isVisible() && !completer->popup()->currentIndex().isValid())
            QMetaObject::invokeMethod(&dialog, &FormDialog::accept, Qt::QueuedConnection);
    });
    return field;
}

Result<Scope> typedScope(const QLineEdit &field, const QString &complaintIfEmpty)
{
    const std::string text = toUtf8(field.text().trimmed());
    if (text.empty() && !complaintIfEmpty.isEmpty())
        return fail(ErrorKind::Invalid, complaintIfEmpty);
    return Scope::parse(text);
}

QString scopeText(const Scope &scope)
{
    return scope == Scope() ? QObject::tr("everything") : toQString(scope.toString());
}

QString describeNoMatch(const Scope &scope)
{
    return fill(QObject::tr("Done, but %1 matches no namespace yet. Check the spelling."), scope.toString());
}

} // namespace leto
