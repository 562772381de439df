#include "app/cli/desired_state.h"
#include "app/cli/documents.h"
#include "core/compare/document_edits.h"
#include "core/compare/given_lists.h"
#include "core/model/change/compose.h"
#include "core/model/change/diff.h"
#include "core/model/items/secret_text.h"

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

    Result<Status> run(Session &session) override
    {
        LETO_TRY(catalog, session.catalog());
        LETO_TRY(desired, loadDesiredState(catalog, m_address, m_path, m_file));
        for (const QString &notice : desired.notices)
            session.notice(notice);
        Change change = makeChange(catalog, {}, {}, Origin::Import);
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
        return deliver(session, std::move(change), m_write);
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
        syntax.flag("--prune", m_prune, QObject::tr("Delete the keys that the file lacks, and take its order"));
        syntax.flag("--allow-empty", m_allowEmpty, QObject::tr("Let an empty file empty the namespace"));
        syntax.flag("--create", m_create, QObject::tr("Create namespaces that do not exist"));
        m_file.define(syntax);
        m_write.define(syntax, requiresPlanPath);
    }

private:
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

    std::string m_address;
    QString m_path;
    bool m_prune = false;
    bool m_allowEmpty = false;
    bool m_create = false;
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

LETO_COMMAND(ApplyCommand, "apply", Topic::Items);
LETO_COMMAND(PlanCommand, "plan", Topic::Plans);

} // namespace
} // namespace leto::cli
