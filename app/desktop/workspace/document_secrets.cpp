#include "app/desktop/workspace/document_secrets.h"

#include "core/document/key_names.h"
#include "core/formats/report/document_entries.h"
#include "core/model/change/text_diff.h"

#include <QRegularExpression>

#include <set>

namespace leto {
namespace {

/// The last name of each secret key, as alternatives of a regular expression. Empty if there is none.
QString secretNamesOf(const DraftTable &table)
{
    std::set<QString> names;
    const auto add = [&](std::string_view key) {
        static const QRegularExpression Separators(QStringLiteral(R"((?:\[[+\d.]+\]|[\[\].])+)"));
        const QStringList parts = toQString(splitSection(key).key).split(Separators, Qt::SkipEmptyParts);
        if (!parts.isEmpty())
            names.insert(QRegularExpression::escape(parts.last()));
    };
    std::ranges::for_each(table.policy().secretKeys, add);
    for (RowId id = NoRow + 1; id < table.idLimit(); ++id) {
        const DraftRow &row = table.seen(id);
        for (const ItemPtr *item : {&row.item, &row.released.item}) {
            if (*item && (*item)->isSecret())
                add((*item)->key);
        }
    }
    return QStringList(names.begin(), names.end()).join(u'|');
}

class Concealer {
public:
    explicit Concealer(const DraftTable &table) : m_names(secretNamesOf(table)), m_kind(*table.documentKind())
    {
        const QString quoted =
            QStringLiteral(R"re("""[\s\S]*?"""|'{3}[\s\S]*?'{3}|"(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+')re");
        const QString bare = m_kind == DocumentKind::Json ? QStringLiteral(R"([^\r\n,}\]]*+)")
            : m_kind == DocumentKind::Ini                 ? QStringLiteral(R"([^\r\n]*+)")
                                                          : QStringLiteral(R"((?:(?![ \t]#)[^\r\n])*+)");
        m_assignment.setPattern(
            QStringLiteral(R"re((?<![\w-])(?:%1)["']?[ \t]*[:=][ \t]*(?:&\S+ )?(%2|%3))re").arg(m_names, quoted, bare));
        // A hunk may start within a value of several lines, below its name.
        for (const Row &row : table.released()) {
            const std::string &value = row.item->value.plainOrEmpty();
            if (value.find('\n') != std::string::npos && table.isSecret(row.item->key))
                m_valueLines += toQString(value).split(u'\n', Qt::SkipEmptyParts);
        }
    }

    QString concealed(const QString &text, const QString &before) const
    {
        if (m_names.isEmpty())
            return text;
        const QString placeholder = toQString(SecretPlaceholder);
        QString safe;
        qsizetype done = 0;
        for (auto match = m_assignment.match(text); match.hasMatch(); match = m_assignment.match(text, done)) {
            const qsizetype end = endOfValue(text, match);
            const QString value = text.sliced(match.capturedStart(1), end - match.capturedStart(1));
            const bool isTyped =
                !before.contains(QStringView(text).sliced(match.capturedStart(), end - match.capturedStart()));
            const bool needsQuotes =
                m_kind == DocumentKind::Json || m_kind == DocumentKind::Toml || m_kind == DocumentKind::Env;
            const QString quote = value.startsWith(u'\'') ? "'" : needsQuotes || value.startsWith(u'"') ? "\"" : "";
            const QString bare = QString(value).remove(u'"').remove(u'\'');
            const bool isSafe = bare.isEmpty() || bare == placeholder || bare == placeholder + u'?'
                || (m_kind == DocumentKind::Yaml && value.startsWith(u'*'));
            safe += QStringView(text).sliced(done, match.capturedStart(1) - done);
            safe += isSafe ? value : quote + placeholder + (isTyped ? "?" : "") + quote;
            done = end;
        }
        safe += QStringView(text).sliced(done);
        for (const QString &line : m_valueLines)
            safe.replace(line, placeholder);
        return safe;
    }

private:
    /// In YAML and INI, the lines below that are indented further belong to it.
    qsizetype endOfValue(const QString &text, const QRegularExpressionMatch &match) const
    {
        static const QRegularExpression NextLine(
            QStringLiteral(R"(\G(?:\r?\n[ \t]*+(?=\r?\n))*\r?\n([ \t]*+)[^\r\n]++)"));
        const qsizetype lineStart = text.lastIndexOf(u'\n', match.capturedStart()) + 1;
        qsizetype indent = 0;
        while (lineStart + indent < match.capturedStart() && QStringView(u" \t-").contains(text[lineStart + indent]))
            ++indent;
        qsizetype end = match.capturedEnd();
        const bool continues = m_kind == DocumentKind::Yaml || m_kind == DocumentKind::Ini;
        for (auto next = NextLine.match(text, end); continues && next.hasMatch() && next.capturedLength(1) > indent;
             next = NextLine.match(text, end))
            end = next.capturedEnd();
        return end;
    }

    QString m_names;
    DocumentKind m_kind;
    QRegularExpression m_assignment;
    QStringList m_valueLines;
};

} // namespace

bool mayHoldSecret(const DraftTable &table, const TypedText &text)
{
    const QString names = table.mayHaveSecrets() ? secretNamesOf(table) : QString();
    if (names.isEmpty())
        return false;
    const std::string before = toUtf8(text.before);
    const std::string after = toUtf8(text.after);
    const Document seen = Document::ofText(*table.documentKind(), before);
    if (!seen.hasKeys())
        return true;
    for (const Row &row : seen.keys()) {
        if (row.item->value.exported() != SecretPlaceholder && table.isSecret(row.item->key))
            return true;
    }
    const QRegularExpression named(names, QRegularExpression::CaseInsensitiveOption);
    const std::vector<std::string_view> oldLines = splitLines(before);
    const std::vector<std::string_view> newLines = splitLines(after);
    return std::ranges::any_of(diffTokens(oldLines, newLines), [&](const Hunk &hunk) {
        const auto isNear = [&](std::string_view line) {
            return line.find(SecretPlaceholder) != std::string_view::npos || toQString(line).contains(named);
        };
        const std::size_t above = hunk.oldBegin - std::min<std::size_t>(hunk.oldBegin, 1);
        return std::ranges::any_of(std::span(oldLines).subspan(above, hunk.oldEnd - above), isNear)
            || std::ranges::any_of(std::span(newLines).subspan(hunk.newBegin, hunk.newEnd - hunk.newBegin), isNear);
    });
}

void concealInTextRows(const DraftTable &table, std::vector<SavedRow> &rows)
{
    const auto isPlainText = [](const SavedRow &row) {
        return isTextKey(row.content.item->key) && !row.content.item->isSecret();
    };
    if (!table.mayHaveSecrets() || !syntaxHasKeys(*table.documentKind()) || std::ranges::none_of(rows, isPlainText))
        return;
    const Concealer concealer(table);
    for (SavedRow &row : rows) {
        if (!isPlainText(row))
            continue;
        RowContent &content = row.content;
        const bool isHunk = content.item->key != DocumentKey;
        const QString base = content.base ? toQString(content.base->value.plainOrEmpty()) : QString();
        const QString wanted = toQString(*content.item->value.plain());
        if (content.base && !content.base->isSecret())
            content.base = withValue(*content.base, toUtf8(concealer.concealed(base, base)));
        content.item = withValue(*content.item, toUtf8(concealer.concealed(wanted, isHunk ? wanted : base)));
    }
}

void concealInText(const DraftTable &table, TypedText &text)
{
    const Concealer concealer(table);
    text = {concealer.concealed(text.before, text.before), concealer.concealed(text.after, text.before)};
}

} // namespace leto
