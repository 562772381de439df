#include "app/cli/desired_state.h"
#include "app/cli/documents.h"
#include "app/cli/table.h"
#include "core/compare/document_edits.h"
#include "core/compare/given_lists.h"
#include "core/formats/files.h"
#include "core/model/change/compose.h"
#include "core/model/change/diff.h"
#include "core/model/items/secret_text.h"
#include "core/model/spring_names.h"

#include <QDir>
#include <set>

namespace leto::cli {
namespace {

class ApplyCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Add and change keys from a file or folder, and release"); }

    void define(Syntax &syntax) override
    {
        defineWith(syntax, false);
        syntax.examples = {"apply shop/dev application.properties", "apply shop/dev - --format env --dry-run < .env",
                           "apply shop config/ --create --prune"};
    }

    bool runsForEachMatch() const override { return QFileInfo(m_path).isFile(); }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(catalog, session.catalogFor(m_address));
        LETO_TRY(desired, loadDesiredState(catalog, m_address, m_path, m_file));
        if (!desired.layout.empty())
            printMapping(session, catalog, desired);
        for (const QString &notice : desired.notices)
            session.notice(notice);
        Change change =
            makeChange(catalog, {}, desired.layout.empty() ? std::string() : importTitleOf(m_path), Origin::Import);
        for (DesiredNamespace &file : desired.namespaces) {
            LETO_TRY(target, readTarget(session, catalog, file.address, m_create));
            const bool isEmpty = file.isEmpty();
            // The file is asked about again only for keys that are released already.
            if (target)
                m_write.consent.isImplied = std::bind_front(&DesiredState::hasBothSpellings, &desired);
            ItemChangeSet &set = change.sets.emplace_back(setFor(file.address, file.form, target));
            LETO_CHECK(isDocumentText(set.documentKind(), file.items)
                           ? setText(session, catalog, m_write, target, file.items.front().value, set)
                           : setKeys(session, target, file, set));
            const auto takesAway = [](const Entry &entry) { return entry.base && !sameItem(entry.base, entry.wanted); };
            if (isEmpty && !m_allowEmpty && std::ranges::any_of(set.entries, takesAway))
                return refuseEmptyFile(file);
            set.setReleasesEmpty(set.entries.empty() && m_allowEmpty && set.baseRelease == 0);
        }
        dropIdleSets(change);
        return deliver(session, std::move(change), m_write, [&](JsonWriter &json) { writeMapping(json, desired); });
    }

protected:
    void defineWith(Syntax &syntax, bool requiresPlanPath)
    {
        syntax.details = QObject::tr(
            "Keys that the file lacks stay, unless --prune is given. So do comments and types that it does not "
            "express. A list that it gives replaces the list.\nA document gets exactly the file's text. A file in a "
            "table's format sets those keys in it "
            "instead.\nA folder holds a file for each namespace, as export writes it, and makes one change. It never "
            "deletes a namespace.");
        defineDesiredState(syntax, m_address, m_path);
        syntax.flag("--create", m_create, QObject::tr("Create namespaces that do not exist"));
        defineOptions(syntax, requiresPlanPath);
    }

    void defineOptions(Syntax &syntax, bool requiresPlanPath)
    {
        syntax.flag("--prune", m_prune, QObject::tr("Delete the keys that the file lacks, and take its order"));
        syntax.flag("--allow-empty", m_allowEmpty, QObject::tr("Let an empty file empty the namespace"));
        m_file.define(syntax);
        m_file.defineLayout(syntax);
        m_write.define(syntax, requiresPlanPath);
    }

    std::string m_address;
    QString m_path;
    bool m_create = false;

private:
    void printMapping(Session &session, const Catalog &catalog, const DesiredState &desired) const
    {
        session.notice(fill(QObject::tr("By the layout %1:"), desired.layout));
        Table table;
        for (const DesiredNamespace &file : desired.namespaces)
            table.add({"  "
                           + label(toUtf8(QDir(QFileInfo(m_path).absoluteFilePath())
                                              .relativeFilePath(QFileInfo(file.path).absoluteFilePath()))),
                       "→ " + file.address.toShortString(),
                       catalog.find(file.address) ? "" : session.err.quiet(toUtf8(QObject::tr("new")))});
        table.print(session.err);
        std::set<std::string> unshared;
        for (const DesiredNamespace &file : desired.namespaces) {
            const Address &address = file.address;
            if (spring::isShareable(address.app, address.name) && !catalog.findPublicAt(address))
                unshared.insert(address.name);
        }
        for (const std::string &name : unshared)
            session.notice(
                fill(QObject::tr("Other apps' Spring clients get %1/%2 once it is shared: letoctl public add %1 %2"),
                     spring::SharedApp, name));
    }

    static void writeMapping(JsonWriter &json, const DesiredState &desired)
    {
        if (desired.layout.empty())
            return;
        json.member("layout", desired.layout).key("files").beginArray();
        for (const DesiredNamespace &file : desired.namespaces)
            json.beginObject(JsonStyle::Inline)
                .member("file", file.path)
                .member("address", file.address.toString())
                .endObject();
        json.endArray();
    }

    Result<> setKeys(Session &session, const std::optional<NamespaceState> &target, DesiredNamespace &file,
                     ItemChangeSet &set) const
    {
        const bool hasGray = target && target->info.gray != 0;
        const Prune prune = m_prune ? Prune::Yes : Prune::No;
        std::vector<SourceItem> items = hasGray ? file.items : file.takeItems();
        if (const std::optional<Document> document = documentAt(set.address, set.form, target)) {
            LETO_CHECK(requireKeys(set.address, *document));
            set.entries = diffSourceKeys(*document, std::move(items), prune);
            LETO_CHECK(addFollowers(m_write, *document, set));
        } else {
            set.entries = diffFile(target ? target->items : Snapshot(), std::move(items), prune);
        }
        const auto values = hasGray ? file.valuesByKey() : DesiredNamespace::Values();
        const GivenLists lists(hasGray ? keysOf(*target) : Snapshot(), file.items, &SourceItem::key);
        const auto isNamed = [&](const std::string &key) {
            if (set.documentKind() && key == DocumentKey)
                return false;
            // A secret's placeholder says nothing of its value.
            return values.contains(key) ? !standsForSecret(values.at(key)) : m_prune || lists.drop(key);
        };
        return addGrayKeys(session, m_write, target, isNamed, set.entries);
    }

    bool m_prune = false;
    bool m_allowEmpty = false;
    FileOptions m_file;
    WriteOptions m_write;
};

/// apply, with the plan file required.
class PlanCommand : public ApplyCommand {
public:
    QString summary() const override { return QObject::tr("Write what apply would do to a plan file, for review"); }

    void define(Syntax &syntax) override
    {
        defineWith(syntax, true);
        syntax.examples = {"plan shop/prod application.properties --prune -m 'Spring sale' -o sale.letoplan"};
    }
};

/// apply, for a folder of any apps, which it creates.
class ImportCommand : public ApplyCommand {
public:
    QString summary() const override { return QObject::tr("Import a whole repository of files, as one change"); }

    void define(Syntax &syntax) override
    {
        m_address = "*";
        m_create = true;
        syntax.details =
            QObject::tr("It prints which file becomes which namespace before anything is written. Without "
                        "--layout it recognises spring (APP-PROFILE.yml), helm (APP/values-ENV.yaml) and tree "
                        "(APP/ENV/FILE).\nA document keeps its text byte for byte, and export writes it back so.");
        syntax.argument("FOLDER", m_path, QObject::tr("The repository"));
        defineOptions(syntax, false);
        syntax.examples = {"import config-repo --dry-run", "import deploy --layout '{env}/{app}.yml'"};
    }

    Result<Status> run(Session &session) override
    {
        if (!QFileInfo(m_path).isDir())
            return fail(ErrorKind::NotFound, QObject::tr("There is no folder %1. For one file, use apply"),
                        displayPath(m_path));
        return ApplyCommand::run(session);
    }
};

LETO_COMMAND(ImportCommand, "import", Topic::Items);
LETO_COMMAND(ApplyCommand, "apply", Topic::Items);
LETO_COMMAND(PlanCommand, "plan", Topic::Plans);

} // namespace
} // namespace leto::cli
