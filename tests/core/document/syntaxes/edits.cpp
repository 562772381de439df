#include "tests/core/document/syntaxes/edits.h"

#include "core/document/edit.h"

#include <QRegularExpression>

namespace leto::test {
namespace {

Entry entryOf(const Document &document, const QString &edit)
{
    if (edit.startsWith('-'))
        return {document.keys().find(toUtf8(edit.mid(1))), nullptr};
    const qsizetype sign = edit.indexOf(QRegularExpression("[=#]"));
    const std::string key = toUtf8(edit.left(sign));
    const ItemPtr base = document.keys().find(key);
    Item wanted = base ? *base : Item{key, {}};
    if (edit[sign] == '=')
        wanted.value = toUtf8(edit.mid(sign + 1));
    else
        wanted.comment = toUtf8(edit.mid(sign + 1));
    return {base, std::make_shared<const Item>(std::move(wanted))};
}

void describeLeaves(const document::Node &node, const std::string &path, QStringList &lines)
{
    using Kind = document::Node::Kind;
    for (std::size_t i = 0; i < node.children.size(); ++i) {
        const document::Node &child = node.children[i];
        const std::string name = node.kind == Kind::List ? std::to_string(i) : child.name;
        const std::string inner = (path.empty() ? "" : path + '/').append(name);
        if (!child.isLeaf()) {
            describeLeaves(child, inner, lines);
            continue;
        }
        const std::string value = child.kind == Kind::Scalar ? child.value : child.kind == Kind::Map ? "{}" : "[]";
        QString line = QString::number(child.line) + ' ' + toQString(inner) + '=' + toQString(value);
        if (child.kind == Kind::Scalar && child.type != ValueType::String)
            line += fill(" (%1)", nameOf(child.type));
        if (!child.above.empty())
            line += " ^" + toQString(child.above);
        if (!child.beside.empty())
            line += " <" + toQString(child.beside);
        lines << line;
    }
}

} // namespace

QString edited(DocumentKind kind, const QString &text, const QStringList &edits)
{
    const Document document = Document::ofText(kind, toUtf8(text));
    std::vector<Entry> entries;
    for (const QString &one : edits)
        entries.push_back(entryOf(document, one));
    completeEntries(document, entries);
    const Result<Document> result = edit(document, entries);
    return result ? toQString(result->text()) : "Refused: " + result.error().message;
}

void addEditColumns()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QStringList>("edits");
    QTest::addColumn<QString>("expected");
}

void addEdit(const char *name, const QString &text, const QStringList &edits, const QString &expected)
{
    QTest::newRow(name) << text << edits << expected;
}

void checkEdit(DocumentKind kind)
{
    QFETCH(QString, text);
    QFETCH(QStringList, edits);
    QFETCH(QString, expected);
    QCOMPARE(edited(kind, text, edits), expected);
    const auto forWindows = [](QString lines) { return QChar(QChar::ByteOrderMark) + lines.replace("\n", "\r\n"); };
    if (text.contains('\n'))
        QCOMPARE(edited(kind, forWindows(text), edits), forWindows(expected));
}

QString describe(const document::Parsed &parsed)
{
    if (!parsed)
        return fill("%1:%2 %3", parsed.error().line, parsed.error().column, parsed.error().message);
    QStringList lines;
    for (const document::Node &root : (*parsed)->roots) {
        if (&root != &(*parsed)->roots.front())
            lines << "---";
        describeLeaves(root, {}, lines);
    }
    return lines.join('|');
}

} // namespace leto::test
