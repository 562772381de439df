#include "app/cli/command.h"
#include "app/cli/documents.h"
#include "app/cli/table.h"
#include "core/compare/comparison.h"
#include "core/document/key_names.h"

namespace leto::cli {
namespace {

void printMarksAsJson(Session &session, std::span<const Mark> marks)
{
    JsonWriter json = session.beginJson();
    json.beginArray();
    for (const Mark &mark : marks) {
        json.beginObject(JsonStyle::Inline).member("app", mark.app).member("namespace", mark.namespaceName);
        json.member("key", mark.key).member("reason", mark.reason).member("author", mark.author);
        json.member("time", toIsoString(mark.time)).endObject();
    }
    session.print(json.endArray());
}

bool canBeMarked(const NamespaceState &state, const std::string &key)
{
    const Snapshot keys = keysOf(state);
    if (state.items.find(key) || keys.find(key))
        return true;
    const auto isInList = [&](const ItemPtr &item) { return outerListOf(item->key) == key; };
    return state.info.documentKind() && !key.empty() && std::ranges::any_of(keys.items(), isInList);
}

/// Sets or clears the marks of keys, and reports those marks.
class MarkingCommand : public Command {
public:
    explicit MarkingCommand(Marking marking) : m_marking(marking) {}

    void define(Syntax &syntax) override
    {
        syntax.argument("ADDRESS", m_address, QObject::tr("The namespace, in any of the app's environments"));
        syntax.argument("KEY", m_keys, QObject::tr("Its keys; in a document also a list, or content for all of it"));
        m_section.define(syntax);
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(parsed, Address::parse(m_address));
        LETO_TRY(catalog, session.catalogFor(m_address));
        if (!m_section.name.empty()) {
            LETO_TRY(state, session.read(catalog, m_address));
            LETO_CHECK(m_section.resolve(state, m_keys));
        }
        LETO_TRY(before, marksOfKeys(session, parsed));
        LETO_TRY(marks, m_marking == Marking::Set ? newMarks(session, catalog, parsed) : before);
        for (const std::string &key : m_keys) {
            if (std::ranges::count(marks, key, &Mark::key) == 0)
                return fail(ErrorKind::NotFound, QObject::tr("The key %1 is not marked"), inQuotes(key));
        }
        LETO_TRY(backend, session.backend());
        LETO_CHECK(await(backend->changeMarks(marks, m_marking)));

        if (session.options.json) {
            LETO_TRY(stored, m_marking == Marking::Set ? marksOfKeys(session, parsed) : before);
            printMarksAsJson(session, stored);
            return Status::Done;
        }
        const QString pattern = m_marking == Marking::Set
            ? QObject::tr("%1 is meant to differ in the namespace %2 of %3")
            : QObject::tr("%1 is no longer meant to differ in the namespace %2 of %3");
        for (const Mark &mark : marks)
            session.out.line(fill(pattern, inQuotes(mark.key), mark.namespaceName, mark.app));
        return Status::Done;
    }

protected:
    void defineReason(Syntax &syntax)
    {
        syntax.option("-m,--reason", "TEXT", m_reason, QObject::tr("Why, for the rest of the team"));
    }

private:
    Result<std::vector<Mark>> marksOfKeys(Session &session, const Address &address) const
    {
        LETO_TRY(all, session.marks(address.app));
        std::vector<Mark> marks;
        for (const auto &[key, mark] : marksFor(all, address)) {
            if (std::ranges::count(m_keys, key) > 0)
                marks.push_back(mark);
        }
        return marks;
    }

    Result<std::vector<Mark>> newMarks(Session &session, const Catalog &catalog, const Address &address) const
    {
        LETO_TRY(info, requireNamespace(catalog, address));
        LETO_TRY(states, session.readAll(catalog, {{address.app, "*", "*", address.name}}));
        std::vector<Mark> marks;
        for (const std::string &key : m_keys) {
            if (std::ranges::none_of(states, [&](const NamespaceState &state) { return canBeMarked(state, key); }))
                return fail(ErrorKind::NotFound, QObject::tr("No environment has the key %1 in that namespace"),
                            inQuotes(key));
            marks.push_back({info.address.app, info.address.name, key, m_reason});
        }
        return marks;
    }

    Marking m_marking;
    std::string m_address;
    std::vector<std::string> m_keys;
    std::string m_reason;
    SectionOption m_section;
};

class MarkCommand : public MarkingCommand {
public:
    MarkCommand() : MarkingCommand(Marking::Set) {}
    QString summary() const override { return QObject::tr("Mark keys as meant to differ between environments"); }

    void define(Syntax &syntax) override
    {
        syntax.details =
            QObject::tr("A mark holds in all environments and clusters of the app. diff no longer counts "
                        "the key unless it is missing somewhere, and promote skips it unless it is named.");
        MarkingCommand::define(syntax);
        defineReason(syntax);
        syntax.examples = {"mark shop/prod db.host --reason 'Each has its own database'"};
    }
};

class UnmarkCommand : public MarkingCommand {
public:
    UnmarkCommand() : MarkingCommand(Marking::Clear) {}
    QString summary() const override { return QObject::tr("Remove the \"meant to differ\" mark from keys"); }
};

class MarksCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List the keys that are meant to differ"); }

    void define(Syntax &syntax) override
    {
        syntax.argument("APP", m_scope, QObject::tr("An app, or the address of one of its namespaces"));
        syntax.examples = {"marks shop"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(scope, Scope::parse(m_scope));
        LETO_TRY(catalog, session.catalog());
        if (scope.parts.empty() || scope.parts.front() == "*" || catalog.within(scope).empty())
            return fail(ErrorKind::NotFound, QObject::tr("%1 is neither an app nor an address in one"),
                        inQuotes(m_scope));
        LETO_TRY(marks, session.marks(scope.parts.front()));
        scope.parts.resize(4, "*");
        const Scope named{{"*", "*", "*", scope.parts.back()}};
        std::erase_if(marks, [&](const Mark &mark) { return !named.contains({mark.app, {}, {}, mark.namespaceName}); });
        if (session.options.json)
            printMarksAsJson(session, marks);
        else if (marks.empty())
            session.notice(QObject::tr("No key is marked."));
        else
            printTable(session.out, marks);
        return Status::Done;
    }

private:
    static void printTable(Output &output, std::span<const Mark> marks)
    {
        Table table = Table::listing(output,
                                     {QObject::tr("Namespace"), QObject::tr("Key"), QObject::tr("Author"),
                                      QObject::tr("Time"), QObject::tr("Reason")});
        for (const Mark &mark : marks)
            table.add(
                {label(mark.namespaceName), shown(mark.key), label(mark.author), label(mark.time), label(mark.reason)});
        table.print(output);
    }

    std::string m_scope;
};

LETO_COMMAND(MarkCommand, "mark", Topic::Environments);
LETO_COMMAND(UnmarkCommand, "unmark", Topic::Environments);
LETO_COMMAND(MarksCommand, "marks", Topic::Environments);

} // namespace
} // namespace leto::cli
