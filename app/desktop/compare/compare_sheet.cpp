#include "app/desktop/compare/compare_sheet.h"

#include "core/client/comparing.h"

#include <QtConcurrentRun>

#include <set>

namespace leto {

CompareSheet::CompareSheet(Workspace &workspace, Connections &connections, const Address &home, QObject *parent)
    : QObject(parent), m_workspace(workspace), m_connections(connections), m_home(home)
{
    connect(&workspace, &Workspace::catalogChanged, this, &CompareSheet::followCatalog);
    followCatalog();
}

int CompareSheet::indexOf(const ColumnSpec &spec) const
{
    const auto found = std::ranges::find(m_shown, spec, &CompareColumn::spec);
    return found == m_shown.end() ? -1 : static_cast<int>(found - m_shown.begin());
}

int CompareSheet::editableBeside(int index, int direction) const
{
    for (int other = index + direction; index >= 0 && other >= 0 && other < columnCount(); other += direction) {
        if (column(other).isEditable())
            return other;
    }
    return -1;
}

void CompareSheet::setColumns(std::vector<ColumnPtr> columns)
{
    m_followsEnvironments = false;
    adopt(std::move(columns));
}

void CompareSheet::followEnvironments()
{
    m_followsEnvironments = true;
    followCatalog();
}

ItemPtr CompareSheet::shown(SheetCell cell) const
{
    return m_comparison.columns()[cell.column].isFile ? m_comparison.shown(cell.row, cell.column) : item(cell);
}

bool CompareSheet::isEdited(SheetCell cell) const
{
    return column(cell.column).editedKeys().contains(m_comparison.key(cell.row));
}

QString CompareSheet::faultOf(SheetCell cell) const
{
    const DraftTable &table = column(cell.column).draft()->table();
    const RowId id = table.rowOf(m_comparison.key(cell.row));
    const QString fault = table.faultOf(id, Field::Value);
    return fault.isEmpty() ? table.faultOf(id, Field::Key) : fault;
}

const Mark *CompareSheet::markOf(std::size_t row) const
{
    const auto found = m_marks.find(m_comparison.key(row));
    return found == m_marks.end() ? nullptr : &found->second;
}

std::size_t CompareSheet::markedCount() const
{
    return std::ranges::count_if(m_marks,
                                 [this](const auto &mark) { return m_comparison.rowOf(mark.first).has_value(); });
}

bool CompareSheet::marksExplain() const
{
    std::set<std::pair<QString, std::string>> namespaces;
    for (const ColumnPtr &shown : m_shown) {
        if (const ColumnSpec &spec = shown->spec(); spec.kind != ColumnKind::File)
            namespaces.emplace(spec.location, folded(spec.address.toString()));
    }
    return namespaces.size() > 1;
}

void CompareSheet::setCompareBy(CompareBy by)
{
    m_comparison.setCompareBy(by);
    emit rowsOutdated();
}

void CompareSheet::matchSecrets()
{
    m_matchAgain = m_isMatching;
    if (m_isMatching || m_workspace.catalog().publicKey.empty())
        return;
    SecretQuestions questions(m_workspace.catalog());
    m_comparison.addQuestions(questions);
    if (questions.isEmpty() && !m_comparison.matches().error())
        return;
    m_isMatching = true;
    const PendingMatches pending(m_workspace.backend(), std::move(questions));
    whenDone(QtConcurrent::run([pending] { return pending.wait(); }), this, [this](SecretMatches matches) {
        m_isMatching = false;
        m_comparison.addMatches(std::move(matches));
        emit rowsOutdated();
        emit statusChanged();
        if (m_matchAgain)
            matchSecrets();
    });
}

void CompareSheet::followCatalog()
{
    readMarks();
    std::vector<ColumnSpec> specs;
    if (m_followsEnvironments) {
        for (const Address &address : acrossEnvironments(m_workspace.catalog(), m_home))
            specs.push_back({ColumnKind::Namespace, address});
    } else {
        std::ranges::transform(m_columns, std::back_inserter(specs), &CompareColumn::spec);
    }
    std::vector<ColumnPtr> columns;
    for (const ColumnSpec &spec : specs) {
        const auto known = std::ranges::find(m_columns, spec, &CompareColumn::spec);
        // Once a namespace is deleted or restored, its address has another draft.
        const bool isCurrent =
            known != m_columns.end() && (!(*known)->draft() || (*known)->draft() == m_workspace.draft(spec.address));
        columns.push_back(isCurrent ? *known : CompareColumn::open(m_workspace, m_connections, spec));
    }
    adopt(std::move(columns));
}

void CompareSheet::readMarks()
{
    whenDone(marksOf(m_workspace.backend(), m_home.app), this,
             [this, request = ++m_marksRequest](const Result<std::vector<Mark>> &marks) {
                 if (request != m_marksRequest && m_hasMarks)
                     return;
                 m_hasMarks = true;
                 m_marksError = marks ? QString() : marks.error().message;
                 if (MarkedKeys own = marks ? marksFor(*marks, m_home) : m_marks; own != m_marks) {
                     m_marks = std::move(own);
                     if (marksExplain())
                         m_comparison.setMarks(m_marks);
                     emit rowsOutdated();
                 }
                 rebuildIfDue();
             });
}

void CompareSheet::adopt(std::vector<ColumnPtr> columns)
{
    for (const ColumnPtr &old : m_columns)
        old->disconnect(this);
    m_columns = std::move(columns);
    for (const ColumnPtr &held : m_columns) {
        const CompareColumn *source = held.get();
        connect(source, &CompareColumn::statusChanged, this, &CompareSheet::rebuildIfDue, Qt::QueuedConnection);
        connect(source, &CompareColumn::replaced, this, [this] {
            m_stale = true;
            rebuildIfDue();
        });
        connect(source, &CompareColumn::keysChanged, this,
                [this, source](const std::vector<std::string> &keys, bool byRelease) {
                    takeKeys(*source, keys, byRelease);
                });
    }
    rebuildIfDue();
}

void CompareSheet::rebuildIfDue()
{
    // A slow file or server joins later, but the environments appear together.
    const bool isWaiting = !m_hasMarks || std::ranges::any_of(m_columns, [](const ColumnPtr &held) {
        return held->draft() && !held->isLoaded() && held->error().isEmpty();
    });
    std::vector<ColumnPtr> loaded;
    std::ranges::copy_if(m_columns, std::back_inserter(loaded), &CompareColumn::isLoaded);
    if (!isWaiting && (!m_ready || m_stale || loaded != m_shown)) {
        emit aboutToBeRebuilt();
        const auto first = std::ranges::find_if(loaded, [](const ColumnPtr &held) { return held->draft() != nullptr; });
        const Snapshot like = first == loaded.end() ? Snapshot() : (*first)->items({});
        std::vector<ComparedColumn> columns;
        columns.reserve(loaded.size());
        for (const ColumnPtr &held : loaded) {
            const ColumnSpec &spec = held->spec();
            // A file has the secrets of `like` where it has placeholders.
            const bool isFile = spec.kind == ColumnKind::File;
            const Address &owner = (isFile && first != loaded.end() ? *first : held)->spec().address;
            columns.push_back({toUtf8(spec.label()), held->items(like), held->exists(),
                               spec.kind == ColumnKind::Connection ? std::nullopt : std::optional(owner), isFile});
        }
        m_shown.swap(loaded);
        SecretMatches known = m_comparison.matches();
        m_comparison =
            Comparison(std::move(columns), marksExplain() ? m_marks : MarkedKeys(), m_comparison.comparesBy());
        m_comparison.addMatches(std::move(known));
        m_ready = true;
        m_stale = false;
        emit rebuilt();
    }
    matchSecrets();
    emit statusChanged();
}

void CompareSheet::takeKeys(const CompareColumn &source, const std::vector<std::string> &keys, bool byRelease)
{
    const int index = indexOf(source.spec());
    if (index < 0 || &column(index) != &source)
        return;
    std::vector<std::size_t> rows;
    for (const std::string &key : keys) {
        if (const ItemPtr now = source.carried(key, nullptr); now || m_comparison.rowOf(key))
            rows.push_back(m_comparison.setItem(index, key, now));
    }
    if (byRelease)
        emit rowsOutdated();
    else
        emit rowsEdited(rows);
    matchSecrets();
}

} // namespace leto
