#include "app/cli/command.h"
#include "app/cli/table.h"
#include "app/cli/writing.h"
#include "core/document/document.h"
#include "core/model/items/secret_text.h"
#include "core/model/requests/search_requests.h"
#include "core/search/replacement.h"
#include "core/search/text_matcher.h"

namespace leto::cli {
enum class SearchField { Keys, Values, Comments };
}

template<>
struct leto::EnumNames<leto::cli::SearchField> {
    static constexpr std::array<std::string_view, 3> values{"keys", "values", "comments"};
};

namespace leto::cli {
namespace {

class SearchingCommand : public Command {
protected:
    void defineQuery(Syntax &syntax)
    {
        syntax.argument("PREFIX", m_prefix, QObject::tr("Only in APP, APP/ENV or one namespace; any part may be *"));
        syntax.flag("-E,--regex", m_query.isPattern, QObject::tr("The text is a regex (RE2)"));
        syntax.option("--in", "FIELD", m_fields, QObject::tr("Only in these fields"));
    }

    Result<SearchResults> search(Session &session)
    {
        LETO_TRY(scope, Scope::parse(m_prefix.value_or("")));
        m_query.scope = scope;
        const auto covers = [this](SearchField field) {
            return m_fields.empty() || std::ranges::count(m_fields, field) > 0;
        };
        m_query.keys = covers(SearchField::Keys);
        m_query.values = covers(SearchField::Values);
        m_query.comments = covers(SearchField::Comments);
        LETO_TRY(results, session.call(request::Search{m_query}));
        if (results.total > 0)
            return std::move(results);
        // A mistyped prefix or store must not pass for a search that found nothing.
        LETO_TRY(catalog, scope.parts.empty() ? session.settings() : session.catalog(scope));
        if (!scope.parts.empty() && catalog.within(scope).empty())
            return fail(ErrorKind::NotFound, QObject::tr("There is no namespace in %1"), scope.toString());
        session.noticeIfNoStore();
        return std::move(results);
    }

    SearchQuery m_query{};

private:
    std::optional<std::string> m_prefix;
    std::vector<SearchField> m_fields;
};

class SearchCommand : public SearchingCommand {
public:
    QString summary() const override { return QObject::tr("Find text in keys, values and comments, everywhere"); }
    void define(Syntax &syntax) override
    {
        syntax.argument("TEXT", m_query.text, QObject::tr("What to look for, in any letter case"));
        defineQuery(syntax);
        syntax.flag("--match-case", m_query.matchCase, QObject::tr("Only in this letter case"));
        syntax.option("--limit", "N", m_limit, QObject::tr("List at most so many items; 1000 unless given"));
        syntax.details =
            QObject::tr("It covers the current release and the gray change of every namespace that you may "
                        "view. The value of a secret is never searched.");
        syntax.examples = {"search db-old.internal", "search -E '^feature\\.' shop/prod --in keys"};
    }

    Result<Status> run(Session &session) override
    {
        m_query.limit = static_cast<std::size_t>(m_limit);
        LETO_TRY(results, search(session));
        if (session.options.json)
            printJson(session, results);
        else
            LETO_CHECK(printTable(session, results));
        LETO_CHECK(session.out.flush());
        if (results.total == 0 && !session.options.json)
            session.notice(QObject::tr("Nothing matches."));
        if (results.listed() < results.total)
            session.notice(fill(QObject::tr("Listed %1 of %2 items. Narrow the search, or raise --limit."),
                                results.listed(), results.total));
        return Status::Done;
    }

private:
    static void printJson(Session &session, const SearchResults &results)
    {
        JsonWriter json = session.beginJson();
        json.beginObject().member("total", results.total).key("items").beginArray();
        for (const NamespaceHits &found : results.namespaces) {
            for (const SearchHit &hit : found.hits) {
                const Item &item = *hit.item;
                json.beginObject(JsonStyle::Inline).member("address", found.info.address.toString());
                json.member("key", item.key).key("value");
                (item.isSecret() ? json.null() : json.value(item.value.shown())).member("comment", item.comment);
                json.member("secret", item.isSecret()).member("inKey", hit.inKey).member("inValue", hit.inValue);
                json.member("inComment", hit.inComment).member("inGray", found.inGray);
                if (hit.line > 0)
                    json.member("line", hit.line);
                json.endObject();
            }
        }
        session.print(json.endArray().endObject());
    }

    /// Of a long text such as a document, only the part around the first match.
    static std::string excerptOf(std::string_view text, const TextMatcher &matcher)
    {
        constexpr std::size_t Margin = 80;
        if (text.size() <= 3 * Margin)
            return shown(text);
        const std::vector<TextMatcher::Span> spans = matcher.spans(text);
        const std::size_t at = spans.empty() ? 0 : spans.front().start;
        const auto characterStart = [text](std::size_t offset) {
            while (offset < text.size() && (static_cast<unsigned char>(text[offset]) & 0xC0) == 0x80)
                ++offset;
            return std::min(offset, text.size());
        };
        const std::size_t start = characterStart(at - std::min(at, Margin));
        const std::size_t end = characterStart(at + 2 * Margin);
        return (start > 0 ? "…" : "") + shown(text.substr(start, end - start)) + (end < text.size() ? "…" : "");
    }

    Result<> printTable(Session &session, const SearchResults &results) const
    {
        if (results.total == 0)
            return {};
        LETO_TRY(matcher, TextMatcher::compile(m_query));
        Table table = Table::listing(
            session.out, {QObject::tr("Namespace"), QObject::tr("Key"), QObject::tr("Value"), QObject::tr("Comment")});
        for (const NamespaceHits &found : results.namespaces) {
            for (const SearchHit &hit : found.hits) {
                const Item &item = *hit.item;
                const std::string address =
                    found.info.address.toShortString() + (hit.line > 0 ? ':' + std::to_string(hit.line) : "");
                table.add({found.inGray ? toUtf8(fill(QObject::tr("%1 (gray)"), address)) : address, shown(item.key),
                           item.isSecret() ? std::string(SecretMask) : excerptOf(item.value.shown(), matcher),
                           hit.inComment ? session.out.quiet("# " + excerptOf(item.comment, matcher)) : ""});
            }
        }
        table.print(session.out);
        return {};
    }

    std::int64_t m_limit = 1000;
};

class ReplaceCommand : public SearchingCommand {
public:
    QString summary() const override
    {
        return QObject::tr("Replace text in keys, values and comments, everywhere, as one change");
    }
    void define(Syntax &syntax) override
    {
        syntax.argument("OLD", m_query.text, QObject::tr("What to look for, in this letter case"));
        syntax.argument("NEW", m_replacement,
                        QObject::tr("What to put there; with --regex, $1 or \\1 is the first group"));
        defineQuery(syntax);
        syntax.flag("-i,--ignore-case", m_ignoresCase, QObject::tr("In any letter case"));
        m_options.define(syntax);
        syntax.details = QObject::tr("Replacing in a key renames it. Secrets and gray changes are left as they are.");
        syntax.examples = {"replace db-old.internal db-new.internal --dry-run",
                           "replace -E '^cache\\.(.+)' 'redis.\\1' shop --in keys --propose"};
    }

    Result<Status> run(Session &session) override
    {
        m_query.matchCase = !m_ignoresCase;
        m_query.limit = SearchQuery::Everything;
        LETO_TRY(results, search(session));
        const auto read = [&](const NamespaceInfo &info) {
            return session.call(request::ReadNamespace{info.id, info.release});
        };
        LETO_TRY(replacement, makeReplacement(m_query, results, m_replacement, read));
        for (const std::string &secret : replacement.skippedSecrets)
            session.notice(fill(QObject::tr("Skipped, because it is a secret: %1"), secret));
        for (const NamespaceHits &found : results.namespaces) {
            std::vector<std::string> keys;
            for (const SearchHit &hit : found.inGray ? std::span(found.hits) : std::span<const SearchHit>())
                keys.push_back(hit.item->key);
            if (!keys.empty())
                session.notice(fill(QObject::tr("Skipped, because they are in the gray change of %1: %2"),
                                    found.info.address.toShortString(), fewKeys(keys)));
        }
        Change &change = replacement.change;
        if (change.sets.empty())
            return reportNothing(session);
        LETO_CHECK(refuseTakenKeys(session, change));
        LETO_TRY(catalog, session.settings());
        change.author = catalog.user;
        return deliver(session, std::move(change), m_options);
    }

private:
    Result<Status> reportNothing(Session &session) const
    {
        if (m_options.planPath)
            return fail(ErrorKind::NotFound, QObject::tr("There is nothing to replace, so no plan was written"));
        JsonWriter json = session.beginJson();
        if (session.options.json)
            session.print(json.beginObject().member("status", "unchanged").endObject());
        else
            session.out.line(QObject::tr("There is nothing to replace."));
        return Status::Done;
    }

    /// The submit would call this a conflict with someone else's change.
    static Result<> refuseTakenKeys(Session &session, const Change &change)
    {
        for (const ItemChangeSet &set : change.sets) {
            if (countEntries(set.entries).creates == 0)
                continue;
            LETO_TRY(state, session.call(request::ReadNamespace{set.namespaceId, set.baseRelease}));
            const Snapshot keys = keysOf(state);
            for (const Entry &entry : set.entries) {
                if (!entry.base && keys.find(entry.key()))
                    return fail(ErrorKind::Invalid,
                                QObject::tr("%1: %2 cannot be renamed to %3: another key has that name"),
                                set.address.toShortString(), inQuotes(entry.renamedFrom), inQuotes(entry.key()));
            }
        }
        return {};
    }

    std::string m_replacement;
    bool m_ignoresCase = false;
    WriteOptions m_options;
};

LETO_COMMAND(ReplaceCommand, "replace", Topic::Items);
LETO_COMMAND(SearchCommand, "search", Topic::Items);

} // namespace
} // namespace leto::cli
