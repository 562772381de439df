#include "app/desktop/compare/compare_sheet.h"

#include "core/client/comparing.h"
#include "core/compare/document_columns.h"

#include <QtConcurrentRun>

#include <set>

namespace leto {
namespace {

bool hasTextColumn(std::span<const ColumnPtr> columns)
{
    return std::ranges::any_of(columns, &CompareColumn::isText);
}

} // namespace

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

bool CompareSheet::hasTextsBehindKeys() const
{
    return !m_isByText && std::ranges::count_if(m_comparison.columns(), &ComparedColumn::isDocument) > 1;
}

std::string CompareSheet::ownKey(SheetCell cell) const
{
    const std::string &key = m_comparison.key(cell.row);
    if (m_comparison.columns()[cell.column].isDocument)
        return m_isByText ? key : m_lists.ownKey(cell.column, key);
    // A table has no lists to insert into.
    if (key.find("[+") != std::string::npos && !item(cell) && !column(cell.column).document()
        && std::ranges::any_of(m_comparison.columns(), &ComparedColumn::isDocument))
        return {};
    return column(cell.column).nameOf(key);
}

ItemPtr CompareSheet::ownItem(SheetCell cell) const
{
    const CompareColumn &own = column(cell.column);
    if (item(cell) && own.draft() && own.document() && !m_isByText)
        return own.carried(ownKey(cell), nullptr);
    return withKey(item(cell), ownKey(cell));
}

ItemPtr CompareSheet::released(SheetCell cell) const
{
    const CompareColumn &own = column(cell.column);
    return (m_isByText && own.document() ? own.document()->stored() : own.draft()->table().released())
        .find(ownKey(cell));
}

ItemPtr CompareSheet::shown(SheetCell cell) const
{
    return m_comparison.columns()[cell.column].isFile ? m_comparison.shown(cell.row, cell.column) : item(cell);
}

bool CompareSheet::isEdited(SheetCell cell) const
{
    return editedKeys(cell.column).contains(m_comparison.key(cell.row));
}

QString CompareSheet::faultOf(SheetCell cell) const
{
    const DraftTable &table = column(cell.column).draft()->table();
    const RowId id = table.rowOf(ownKey(cell));
    const QString fault = table.faultOf(id, Field::Value);
    return fault.isEmpty() ? table.faultOf(id, Field::Key) : fault;
}

const Mark *CompareSheet::markOf(std::size_t row) const
{
    return markOn(m_marks, m_comparison.key(row),
                  std::ranges::any_of(m_comparison.columns(), &ComparedColumn::isDocument));
}

std::size_t CompareSheet::markedCount() const
{
    if (!m_marks.empty() && std::ranges::any_of(m_comparison.columns(), &ComparedColumn::isDocument)) {
        std::size_t count = 0;
        for (std::size_t row = 0; row < m_comparison.rowCount(); ++row)
            count += markOf(row) ? 1 : 0;
        return count;
    }
    return std::ranges::count_if(m_marks,
                                 [this](const auto &mark) { return m_comparison.rowOf(mark.first).has_value(); });
}

bool CompareSheet::marksExplain() const
{
    std::set<std::pair<QString, std::string>> namespaces;
    for (const ColumnPtr &shown : m_shown) {
        if (const ColumnSpec &spec = shown->spec(); spec.kind != ColumnKind::File)
            namespaces.emplace(spec.location, folded(spec.address.toString()) + ' ' + spec.section);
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
    if (!isWaiting && (!m_ready || m_stale || loaded != m_shown))
        rebuild(std::move(loaded));
    matchSecrets();
    emit statusChanged();
}

/// A draft's document is as it is released.
std::vector<ComparedColumn> CompareSheet::comparedColumns(std::span<const ColumnPtr> columns) const
{
    const bool isByText = hasTextColumn(columns);
    const auto first = std::ranges::find_if(columns, [](const ColumnPtr &held) { return held->draft() != nullptr; });
    const bool hasFile =
        std::ranges::any_of(columns, [](const ColumnPtr &held) { return held->spec().kind == ColumnKind::File; });
    const Snapshot like = first == columns.end() || !hasFile ? Snapshot() : (*first)->items({});
    std::vector<ComparedColumn> compared;
    std::vector<std::optional<DocumentKind>> kinds;
    for (const ColumnPtr &held : columns) {
        const ColumnSpec &spec = held->spec();
        const std::optional<Document> document = held->document();
        Snapshot items = document ? document->stored() : held->items(like);
        std::optional<DocumentKind> &kind = kinds.emplace_back();
        if (document && (isByText || spec.section.empty()))
            kind = isByText ? DocumentKind::Text : document->kind();
        else if (document)
            items = document->keysIn(spec.section).value_or(Snapshot());
        // A file has the secrets of `like` where it has placeholders.
        const bool isFile = spec.kind == ColumnKind::File;
        const Address &owner = (isFile && first != columns.end() ? *first : held)->spec().address;
        compared.push_back({toUtf8(spec.label()), std::move(items), held->exists(),
                            spec.kind == ColumnKind::Connection ? std::nullopt : std::optional(owner), isFile});
    }
    compareByKey(compared, kinds);
    return compared;
}

void CompareSheet::rebuild(std::vector<ColumnPtr> columns)
{
    emit aboutToBeRebuilt();
    std::vector<ComparedColumn> compared = comparedColumns(columns);
    m_shown.swap(columns);
    m_isByText = hasTextColumn(m_shown);
    m_lists = m_releasedLists = ListLineup(compared);
    SecretMatches known = m_comparison.matches();
    m_comparison = Comparison(std::move(compared), marksExplain() ? m_marks : MarkedKeys(), m_comparison.comparesBy());
    m_editedKeys.assign(m_shown.size(), {});
    for (int index = 0; index < columnCount(); ++index) {
        const CompareColumn &own = column(index);
        if (!own.document()) {
            m_editedKeys[index] = own.editedKeys();
            // A key that only this draft had keeps its row until the deletion is released.
            for (const std::string &key : std::set(own.editedKeys().begin(), own.editedKeys().end())) {
                if (!m_isByText && !m_comparison.rowOf(key))
                    m_comparison.setItem(index, key, nullptr);
            }
            continue;
        }
        for (const std::string &name : std::set(own.editedKeys().begin(), own.editedKeys().end()))
            takeKey(index, name);
    }
    m_comparison.addMatches(std::move(known));
    m_ready = true;
    m_stale = false;
    emit rebuilt();
}

std::optional<std::size_t> CompareSheet::takeKey(int index, const std::string &name)
{
    const CompareColumn &source = column(index);
    std::string key(DocumentKey);
    ItemPtr now;
    bool isEdited = !source.editedKeys().empty();
    if (m_isByText && source.document()) {
        now = source.editedDocument().value_or(*source.document()).stored().find(DocumentKey);
    } else if (std::optional<std::string> own = source.keyNamed(name)) {
        key = m_comparison.columns()[index].isDocument ? m_lists.rowKey(index, *own) : std::move(*own);
        now = withKey(source.carried(name, nullptr), key);
        isEdited = source.editedKeys().contains(name);
    } else {
        return std::nullopt;
    }
    if (isEdited)
        m_editedKeys[index].insert(key);
    else
        m_editedKeys[index].erase(key);
    return now || m_comparison.rowOf(key) ? std::optional(m_comparison.setItem(index, key, now)) : std::nullopt;
}

void CompareSheet::takeKeys(const CompareColumn &source, const std::vector<std::string> &names, bool byRelease)
{
    const int index = indexOf(source.spec());
    if (index < 0 || &column(index) != &source)
        return;
    // A release can shift the elements of a list, and rename the keys of a section.
    const bool hasMoved = byRelease && source.document()
        && (!source.spec().section.empty() || ListLineup(comparedColumns(m_shown)) != m_releasedLists);
    if (hasMoved || hasTextColumn(m_shown) != m_isByText) {
        m_stale = true;
        return rebuildIfDue();
    }
    std::vector<std::size_t> rows;
    const auto take = [&](const std::string &name) {
        if (const std::optional<std::size_t> row = takeKey(index, name))
            rows.push_back(*row);
    };
    if (m_isByText && source.document()) {
        take({});
    } else if (source.document()) {
        // One row can lose an insertion and gain a released element, so what is gone comes first.
        for (const bool isHeld : {false, true}) {
            for (const std::string &name : names) {
                if ((source.carried(name, nullptr) != nullptr) == isHeld)
                    take(name);
            }
        }
    } else {
        std::ranges::for_each(names, take);
    }
    if (byRelease)
        emit rowsOutdated();
    else
        emit rowsEdited(rows);
    matchSecrets();
}

} // namespace leto
