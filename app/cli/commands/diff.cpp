#include "core/model/change/diff.h"
#include "app/cli/comparison_printer.h"
#include "app/cli/desired_state.h"
#include "app/cli/paired_namespaces.h"
#include "app/cli/patterns.h"
#include "core/client/comparing.h"
#include "core/compare/comparison_report.h"
#include "core/compare/document_columns.h"
#include "core/compare/spread.h"
#include "core/document/document.h"
#include "core/formats/namespace_file.h"

#include <QFileInfo>

#include <set>

namespace leto::cli {
enum class ComparisonView { Table, Csv, Html };
} // namespace leto::cli

template<>
struct leto::EnumNames<leto::cli::ComparisonView> {
    static constexpr std::array<std::string_view, 3> values{"table", "csv", "html"};
};

namespace leto::cli {
namespace {

class DiffCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Compare namespaces, past releases and files"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr(
            "Prints a row for each key that differs, and exits with 1 if a difference has no mark to explain it. The "
            "order of keys is not compared.\nOne address alone is compared across the app's environments. An app alone "
            "gives an overview of all its namespaces. One pattern shows, for each key, which namespaces lack it and "
            "which values "
            "stand out; two patterns are compared pair by pair.\nWith --at or --from-store, one address, app or "
            "pattern is compared with "
            "itself: as it was then, or as it is there.");
        syntax.argument(
            "SIDE", m_sides,
            QObject::tr("ADDRESS, ADDRESS@RELEASE, ADDRESS@TIME, a pattern, a file, or - for standard input"));
        syntax.option("-e,--env", "ENV", m_environments,
                      QObject::tr("With one address or an app: only this environment; can be repeated"));
        syntax.option("-k,--key", "KEY", m_keys,
                      QObject::tr("Only this key, in which * stands for any text; can be repeated"));
        defineAsOf(syntax, m_at);
        defineFromStore(syntax, m_fromStore);
        syntax.flag("--details", m_details, QObject::tr("Compare comments and types too"));
        syntax.flag("-a,--all", m_all, QObject::tr("Also print the keys that are the same or meant to differ"));
        syntax.flag("--strict", m_strict, QObject::tr("Exit with 4 if nothing differs but a secret was not compared"));
        syntax.option("-f,--format", "FORMAT", m_view, QObject::tr("How to print it"));
        m_file.define(syntax, "--file-format");
        syntax.examples = {"diff shop/staging shop/prod",
                           "diff shop/prod@3 shop/prod",
                           "diff shop/prod/db db.yaml",
                           "diff shop/prod/db --format html > db.html",
                           "diff shop --env staging --env prod",
                           "diff '*/prod/application' --key 'db.*'",
                           "diff shop --at 2h",
                           "diff shop/staging shop/prod --from-store https://leto-test.example.com"};
    }

    Result<Status> run(Session &session) override
    {
        if (session.options.json && m_view != ComparisonView::Table)
            return fail(ErrorKind::Invalid, QObject::tr("--json cannot be used with another --format"));
        if (m_sides.size() > 1 && !m_environments.empty())
            return fail(ErrorKind::Invalid, QObject::tr("--env needs one address or an app"));
        if (std::ranges::count(m_sides, "-") > 1)
            return fail(ErrorKind::Invalid, QObject::tr("Only one side can be standard input"));
        const bool hasPattern =
            std::ranges::any_of(m_sides, [](const std::string &side) { return Scope::isPattern(side); });
        if (m_fromStore || (m_sides.size() == 1 ? m_at.has_value() : hasPattern))
            return comparePairs(session);
        if (hasPattern)
            return compareAcross(session);
        LETO_CHECK(session.readAsOf(m_at));
        LETO_TRY(catalog, session.catalogFor(commonApp()));
        if (m_sides.size() == 1 && validateName(m_sides.front()))
            return showOverview(session, catalog, m_sides.front());

        LETO_TRY(columns, m_sides.size() == 1 ? loadEnvironments(session, catalog) : loadSides(session, catalog));
        LETO_TRY(comparison, compare(session, catalog, {std::move(columns), m_kinds, std::move(m_marks)}));
        print(session, comparison);
        return conclude(session, agrees(comparison), comparison.isFullyCompared(), comparison.matches());
    }

private:
    /// Empty unless all sides that could be addresses name the same one.
    std::string commonApp() const
    {
        std::set<std::string> apps;
        for (std::string_view side : m_sides) {
            if (m_sides.size() == 1 || Address::parse(side.substr(0, side.find('@'))))
                apps.insert(folded(takePart(side, '/')));
        }
        return apps.size() == 1 ? *apps.begin() : std::string();
    }

    static bool agrees(const Comparison &comparison)
    {
        return comparison.unexplained() == 0 && std::ranges::all_of(comparison.columns(), &ComparedColumn::exists);
    }

    Result<Comparison> compare(Session &session, const Catalog &catalog, ComparedSides sides) const
    {
        LETO_CHECK(compareSection(sides.columns, sides.kinds, m_file.section));
        for (ComparedColumn &column : m_keys.empty() ? std::span<ComparedColumn>() : sides.columns) {
            for (const Row &row : Snapshot(column.items)) {
                if (std::ranges::none_of(m_keys, std::bind_front(fitsKeyPattern, std::string_view(row.item->key))))
                    column.items.remove(row.item->key);
            }
        }
        Comparison comparison(std::move(sides.columns), std::move(sides.marks), compareBy());
        SecretQuestions questions(catalog);
        comparison.addQuestions(questions);
        LETO_TRY(backend, session.backend());
        comparison.addMatches(PendingMatches(*backend, std::move(questions)).wait());
        return comparison;
    }

    Result<Status> compareAcross(Session &session)
    {
        LETO_TRY(pattern, Scope::parsePattern(m_sides.front()));
        LETO_TRY(matches, findMatches(session, pattern));
        LETO_CHECK(checkAcrossCount(matches.size(), pattern));
        LETO_TRY(catalog, session.catalog(pattern));
        LETO_TRY(states, session.readAll(catalog, pattern));
        ComparedSides sides;
        for (NamespaceState &state : states) {
            sides.columns.push_back(
                {state.info.address.toShortString(), std::move(state.items), true, state.info.address});
            sides.kinds.push_back(state.info.documentKind());
        }
        // A mark is about the environments of one app.
        if (pattern.app() && pattern.parts.back() != "*")
            LETO_CHECK(addMarks(session, matches.front().address));
        sides.marks = std::move(m_marks);
        LETO_TRY(comparison, compare(session, catalog, std::move(sides)));
        if (!m_keys.empty() && comparison.rowCount() == 0)
            return fail(ErrorKind::NotFound, QObject::tr("No namespace that matches %1 has %2"), pattern.toString(),
                        fewKeys(m_keys));
        if (session.options.json || m_view != ComparisonView::Table)
            print(session, comparison);
        else
            printSpreads(session.out, comparison, rowsToReport(comparison, m_all || !m_keys.empty()));
        return conclude(session, agrees(comparison), comparison.isFullyCompared(), comparison.matches());
    }

    Result<std::vector<ComparedSides>> loadBothSides(Session &session) const
    {
        if (m_sides.size() > 2 || !m_environments.empty())
            return fail(ErrorKind::Invalid, QObject::tr("Give one or two addresses, apps or patterns, and no --env"));
        const auto scopeOf = [](const std::string &side) {
            return validateName(side) || side == "*" ? Scope::parse(side) : Scope::parsePattern(side);
        };
        LETO_TRY(left, scopeOf(m_sides.front()));
        LETO_TRY(right, scopeOf(m_sides.back()));
        LETO_TRY(source, m_fromStore ? session.otherStore(*m_fromStore) : &session);
        const bool isThenAndNow = m_sides.size() == 1 && !m_fromStore;
        return loadPairs({*source, left, m_at, m_fromStore.has_value()},
                         {session, right, isThenAndNow ? std::nullopt : m_at});
    }

    /// Of several pairs, only those that differ are printed.
    Result<Status> comparePairs(Session &session)
    {
        LETO_TRY(pairs, loadBothSides(session));
        const bool isOne = Address::parse(m_sides.back()).has_value();
        if (!isOne && m_view != ComparisonView::Table)
            return fail(ErrorKind::Invalid, QObject::tr("Several pairs print as a table or with --json"));
        LETO_TRY(catalog, session.settings());
        JsonWriter json = session.beginJson();
        json.beginArray();
        std::size_t differing = 0;
        std::optional<SecretMatches> uncompared;
        for (ComparedSides &pair : pairs) {
            LETO_TRY(comparison, compare(session, catalog, std::move(pair)));
            differing += agrees(comparison) ? 0 : 1;
            if (!comparison.isFullyCompared())
                uncompared = comparison.matches();
            if (!isOne && session.options.json) {
                writeComparison(json, comparison, rowsToReport(comparison, m_all));
            } else if (isOne || m_all || !agrees(comparison)) {
                print(session, comparison);
                if (!isOne)
                    session.out.line();
            }
        }
        if (!isOne && session.options.json)
            session.print(json.endArray());
        else if (!isOne)
            session.out.line(fill(QObject::tr("%1 of %2 namespaces differ"), differing, pairs.size()));
        return conclude(session, differing == 0, !uncompared, uncompared.value_or(SecretMatches()));
    }

    Status conclude(Session &session, bool isSame, bool isComplete, const SecretMatches &matches) const
    {
        if (!isComplete)
            session.notice(matches.error() ? matches.error()->message : whyNotCompared());
        if (!isSame || isComplete)
            return isSame ? Status::Done : Status::Differences;
        if (matches.error())
            return statusOf(matches.error()->kind);
        return m_strict ? Status::NotPermitted : Status::Done;
    }

    CompareBy compareBy() const { return m_details ? CompareBy::ValueCommentAndType : CompareBy::Value; }

    void print(Session &session, const Comparison &comparison) const
    {
        const std::vector<std::size_t> rows = rowsToReport(comparison, m_all);
        if (session.options.json) {
            JsonWriter json = session.beginJson();
            writeComparison(json, comparison, rows);
            session.print(json);
        } else if (m_view == ComparisonView::Table) {
            printComparison(session.out, comparison, rows);
        } else {
            session.out.data(m_view == ComparisonView::Csv ? comparisonCsv(comparison, rows)
                                                           : comparisonHtml(comparison, rows));
        }
    }

    /// The app's namespaces in the environments that were asked for.
    Result<Catalog> narrowed(Catalog catalog, const std::string &app) const
    {
        catalog.namespaces = catalog.within({{app}});
        if (catalog.namespaces.empty())
            return fail(ErrorKind::NotFound, QObject::tr("There is no app %1"), inQuotes(app));
        for (const std::string &name : m_environments) {
            if (!validateName(name) || catalog.within({{app, name}}).empty())
                return fail(ErrorKind::NotFound, QObject::tr("%1 has no environment %2"), app, inQuotes(name));
        }
        std::erase_if(catalog.namespaces, [&](const NamespaceInfo &info) {
            const auto isItsOwn = [&](const std::string &name) { return sameName(name, info.address.env); };
            return !m_environments.empty() && std::ranges::none_of(m_environments, isItsOwn);
        });
        return catalog;
    }

    Result<Status> showOverview(Session &session, const Catalog &catalog, const std::string &app) const
    {
        if (m_view != ComparisonView::Table)
            return fail(ErrorKind::Invalid, QObject::tr("An app's overview prints as a table or with --json"));
        LETO_TRY(own, narrowed(catalog, app));
        LETO_TRY(states, session.readAll(own, {}));
        LETO_TRY(marks, session.marks(app));
        LETO_TRY(backend, session.backend());
        SecretQuestions questions(catalog);
        Overview overview = overviewOf(states, marks, compareBy(), {}, &questions);
        const SecretMatches matches = PendingMatches(*backend, std::move(questions)).wait();
        if (!matches.isEmpty())
            overview = overviewOf(states, marks, compareBy(), matches);
        if (session.options.json) {
            JsonWriter json = session.beginJson();
            writeOverview(json, overview);
            session.print(json);
        } else {
            printOverview(session.out, overview);
        }
        return conclude(session, std::ranges::all_of(overview.rows, &OverviewRow::agrees),
                        std::ranges::all_of(overview.rows, &OverviewRow::isFullyCompared), matches);
    }

    Result<std::vector<ComparedColumn>> loadEnvironments(Session &session, const Catalog &catalog)
    {
        const Result<Address> address = Address::parse(m_sides.front());
        if (!address)
            return withHint(address.error(), QObject::tr("A release or a file needs a second side to compare with."));
        LETO_CHECK(requireNamespace(catalog, *address));
        LETO_TRY(own, narrowed(catalog, address->app));
        std::vector<ComparedColumn> columns;
        for (const Environment &environment : own.environments) {
            if (own.within({{address->app, environment.name, address->cluster}}).empty())
                continue;
            const Address there{address->app, environment.name, address->cluster, address->name};
            const NamespaceInfo *info = own.find(there);
            LETO_TRY(state, info ? session.read(*info) : NamespaceState());
            columns.push_back({there.toShortString(), std::move(state.items), info != nullptr, there});
            m_kinds.push_back(info ? info->documentKind() : std::nullopt);
        }
        if (columns.size() < 2)
            return fail(ErrorKind::Invalid, QObject::tr("There is no other environment to compare %1 with"),
                        address->toShortString());
        LETO_CHECK(addMarks(session, *address));
        return columns;
    }

    Result<std::vector<ComparedColumn>> loadSides(Session &session, const Catalog &catalog)
    {
        std::vector<ComparedColumn> columns(m_sides.size());
        m_kinds.resize(m_sides.size());
        std::vector<std::size_t> files;
        std::vector<NamespaceState> states;
        for (std::size_t i = 0; i < m_sides.size(); ++i) {
            const std::string &side = m_sides[i];
            const std::size_t at = side.find('@');
            const Result<Address> address = Address::parse(side.substr(0, at));
            if (side == "-" || (!(address && catalog.find(*address)) && isFile(side, address.has_value()))) {
                files.push_back(i);
                continue;
            }
            LETO_TRY(state,
                     at == std::string::npos ? session.read(catalog, side)
                                             : readPast(session, catalog, side.substr(0, at), side.substr(at + 1)));
            columns[i] = {state.info.address.toShortString() + side.substr(std::min(at, side.size())), state.items,
                          true, state.info.address};
            m_kinds[i] = state.info.documentKind();
            states.push_back(std::move(state));
        }

        // A file is read as the first namespace would take it.
        const NamespaceState model = states.empty() ? NamespaceState() : states.front();
        LETO_TRY(backend, session.backend());
        LETO_TRY(secretKeys,
                 files.empty() || states.empty() ? std::vector<std::string>()
                                                 : await(secretKeysAt(*backend, catalog, model.info.address)));
        for (const std::size_t i : files) {
            LETO_TRY(source, loadFile(session, toQString(m_sides[i]), model));
            columns[i] = {.label = m_sides[i], .address = model.info.address, .isFile = true, .secretKeys = secretKeys};
            if (isDocumentText(model.info.documentKind(), source))
                m_kinds[i] = model.info.documentKind();
            const Snapshot like = m_kinds[i] ? Snapshot() : keysOf(model);
            for (SourceItem &given : source) {
                const ItemPtr current = like.find(given.key);
                columns[i].items.put({overlay(current, std::move(given)), nullptr});
            }
        }
        // Marks explain differences between namespaces, not those from a namespace's own past or from its file.
        const auto isAnother = [&](const NamespaceState &state) { return state.info.id != model.info.id; };
        if (std::ranges::any_of(states, isAnother)) {
            for (const NamespaceState &state : states)
                LETO_CHECK(addMarks(session, state.info.address));
        }
        return columns;
    }

    /// `when` is a release's number or a time.
    Result<NamespaceState> readPast(Session &session, const Catalog &catalog, const std::string &address,
                                    const std::string &when) const
    {
        if (when.find_first_not_of("0123456789") == std::string::npos) {
            ReleaseNumber release = 0;
            LETO_CHECK(readValue(when, release));
            return session.read(catalog, address, release);
        }
        LETO_CHECK(session.readAsOf(when));
        LETO_TRY(then, session.catalogFor(address));
        LETO_TRY(state, session.read(then, address));
        LETO_CHECK(session.readAsOf(m_at));
        return std::move(state);
    }

    /// What is neither a namespace nor a file is reported as what it looks like.
    static bool isFile(const std::string &side, bool looksLikeAddress)
    {
        return !looksLikeAddress || QFileInfo(toQString(side)).isFile();
    }

    Result<std::vector<SourceItem>> loadFile(Session &session, const QString &path, const NamespaceState &model) const
    {
        if (path != u'-' && !QFileInfo::exists(path))
            return fail(ErrorKind::NotFound, QObject::tr("%1 is neither an address (APP/ENV/NAMESPACE) nor a file"),
                        inQuotes(toUtf8(path)));
        LETO_TRY(source, loadNamespace(model.info.documentKind(), path, m_file.format, m_file.readOptions()));
        for (const Notice &notice : source.notices)
            session.notice(notice.message);
        return std::move(source.items);
    }

    Result<> addMarks(Session &session, const Address &address)
    {
        LETO_TRY(marks, session.marks(address.app));
        m_marks.merge(marksFor(marks, address));
        return {};
    }

    std::vector<std::string> m_sides;
    std::vector<std::string> m_environments;
    std::vector<std::string> m_keys;
    std::optional<std::string> m_at;
    std::optional<QString> m_fromStore;
    bool m_details = false;
    bool m_all = false;
    bool m_strict = false;
    ComparisonView m_view = ComparisonView::Table;
    FileOptions m_file;
    MarkedKeys m_marks;
    /// For each column that is a document.
    std::vector<std::optional<DocumentKind>> m_kinds;
};

LETO_COMMAND(DiffCommand, "diff", Topic::Environments);

} // namespace
} // namespace leto::cli
