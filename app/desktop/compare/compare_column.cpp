#include "app/desktop/compare/compare_column.h"

#include "app/desktop/connections/connections.h"
#include "app/desktop/look/labels.h"
#include "core/document/key_names.h"
#include "core/formats/namespace_file.h"
#include "core/formats/report/document_entries.h"
#include "core/model/requests/activity_requests.h"

#include <QFileInfo>
#include <QtConcurrentRun>

namespace leto {
namespace {

QString describeRelease(const Release &release)
{
    if (release.number == 0)
        return CompareColumn::tr("no release yet");
    return fill(CompareColumn::tr("release %1 · %2 · %3"), release.number, release.author, relativeTime(release.time));
}

/// A namespace as its draft has it.
class DraftColumn : public CompareColumn {
public:
    DraftColumn(Workspace &workspace, const ColumnSpec &spec)
        : CompareColumn(spec), m_workspace(workspace), m_draft(workspace.draft(spec.address))
    {
        connect(m_draft.get(), &Draft::changed, this, [this](const TableDelta &delta) { follow(delta); });
        connect(m_draft.get(), &Draft::aboutToBeReplaced, this, [this] { m_lastItems.clear(); });
        connect(m_draft.get(), &Draft::statusChanged, this, [this] { showStatus(); });
        follow({});
        showStatus();
    }

    void reload() override { m_workspace.refresh(); }
    std::optional<Document> document() const override
    {
        return m_draft->isDocument() ? std::optional(m_draft->releasedDocument()) : std::nullopt;
    }
    Result<Document> editedDocument() const override { return m_draft->document(); }
    bool isText() const override
    {
        return document() && (CompareColumn::isText() || m_draft->table().find(DocumentKey));
    }
    Snapshot items(const Snapshot &) const override
    {
        Snapshot items = m_draft->counts().total() == 0 ? m_draft->released().items : m_draft->edited();
        items.remove({});
        return items;
    }
    ItemPtr carried(const std::string &key, const ItemPtr &) const override { return m_draft->table().find(key); }
    bool exists() const override { return !m_draft->isNew() || m_draft->counts().total() > 0; }
    QString description() const override
    {
        if (!m_draft->isNew())
            return describeRelease(m_draft->released().release);
        return exists() ? CompareColumn::tr("created by the draft") : CompareColumn::tr("does not exist here");
    }
    DraftPtr draft() const override { return m_draft; }
    bool isEditable() const override { return m_workspace.catalog().allows(Role::Modify, Scope::of(spec().address)); }

private:
    void showStatus() { setError(m_draft->loadError() ? m_draft->loadError()->message : QString()); }

    void follow(const TableDelta &delta)
    {
        if (!m_draft->isLoaded())
            return;
        if (m_lastItems.empty())
            return takeAll();
        const DraftTable &table = m_draft->table();
        m_lastItems.resize(table.idLimit());
        std::vector<std::string> keys;
        for (const RowId id : delta.rows) {
            const DraftRow &row = table.row(id);
            const ItemPtr last = std::exchange(m_lastItems[id], row.item);
            for (const ItemPtr &item : {last, row.item, row.released.item}) {
                if (item && !item->key.empty() && (keys.empty() || keys.back() != item->key))
                    keys.push_back(item->key);
            }
        }
        for (const std::string &key : keys)
            noteEdit(key);
        emit keysChanged(keys, delta.rebased);
    }

    void takeAll()
    {
        const DraftTable &table = m_draft->table();
        forgetEdits();
        m_lastItems.resize(table.idLimit());
        for (RowId id = NoRow + 1; id < table.idLimit(); ++id) {
            const DraftRow &row = table.row(id);
            m_lastItems[id] = row.item;
            for (const ItemPtr *item : {&row.item, &row.base}) {
                if (*item && row.state != RowState::Unchanged)
                    noteEdit((*item)->key);
            }
        }
        setLoaded();
        emit replaced();
    }

    void noteEdit(const std::string &key)
    {
        setEdited(key, !sameItem(m_draft->table().find(key), m_draft->table().released().find(key)));
    }

    Workspace &m_workspace;
    const DraftPtr m_draft;
    /// By row id. A row that is renamed or gone no longer tells which key it had.
    std::vector<ItemPtr> m_lastItems;
};

/// A release that is read from a backend, and cannot be edited.
class StoredColumn : public CompareColumn {
public:
    Snapshot items(const Snapshot &) const override { return m_state.items; }
    std::optional<Document> document() const override { return m_document; }
    ItemPtr carried(const std::string &key, const ItemPtr &) const override { return m_state.items.find(key); }
    QString description() const override { return describeRelease(m_state.release); }

protected:
    using CompareColumn::CompareColumn;

    void read(Backend &backend, const Catalog &catalog, std::optional<ReleaseNumber> release)
    {
        const int request = ++m_request;
        const Result<NamespaceInfo> info = catalog.require(spec().address);
        if (!info)
            return setError(info.error().message);
        if (isLoaded() && *info == m_state.info)
            return setError({});
        using Read = std::pair<NamespaceState, std::optional<Document>>;
        const auto parse = [reply = backend.read(info->id, release)]() -> Result<Read> {
            LETO_TRY(state, reply.result());
            const std::optional<DocumentKind> kind = state.info.documentKind();
            return Read(state, kind ? std::optional(Document(*kind, state.items)) : std::nullopt);
        };
        whenDone(QtConcurrent::run(parse), this, [this, request](Result<Read> read) {
            if (request != m_request)
                return;
            if (!read)
                return setError(read.error().message);
            const Snapshot before = std::exchange(m_state, std::move(read->first)).items;
            const bool wasDocument = std::exchange(m_document, std::move(read->second)).has_value();
            if (isLoaded() && (wasDocument || m_document)) {
                emit replaced();
            } else if (isLoaded()) {
                std::vector<std::string> keys;
                for (const Entry &entry : diff(before, m_state.items))
                    keys.push_back(entry.key());
                emit keysChanged(keys, true);
            }
            setLoaded();
        });
    }

private:
    NamespaceState m_state;
    std::optional<Document> m_document;
    int m_request = 0;
};

/// A release by its number, or the one that was current at a time.
class ReleaseColumn : public StoredColumn {
public:
    ReleaseColumn(Workspace &workspace, const ColumnSpec &spec)
        : StoredColumn(spec), m_workspace(workspace), m_release(spec.release)
    {
        ReleaseColumn::reload();
    }

    std::optional<ReleaseNumber> pastRelease() const override { return m_release; }

    void reload() override
    {
        Backend &backend = m_workspace.backend();
        if (spec().kind == ColumnKind::Release)
            return read(backend, m_workspace.catalog(), m_release);
        const request::ListReleasesAt asked{Scope::of(spec().address), spec().time};
        whenDone(backend.call(asked), this, [this, &backend](Result<std::vector<ReleaseAt>> past) {
            if (!past)
                return setError(past.error().message);
            if (past->empty())
                return setError(fill(QObject::tr("There was no namespace %1 at %2"), spec().address.toString(),
                                     toLocalString(spec().time)));
            m_release = past->front().release;
            past->front().info.deleted = false;
            read(backend, {.namespaces = {past->front().info}}, m_release);
        });
    }

private:
    Workspace &m_workspace;
    ReleaseNumber m_release;
};

class ConnectionColumn : public StoredColumn {
public:
    ConnectionColumn(Connections &connections, const ColumnSpec &spec, const std::string &token) : StoredColumn(spec)
    {
        ConnectionSpec connection = connections.at(spec.location);
        if (!spec.branch.isEmpty())
            connection = connection.withSetting("branch", spec.branch);
        if (token.empty())
            connections.findToken(connection, this,
                                  [this, connection](const std::string &kept) { attach(connection.options(kept)); });
        else
            attach(connection.options(token));
    }

    void reload() override
    {
        if (!m_backend)
            return;
        whenDone(m_backend->call(request::GetCatalog{Scope{{spec().address.app}}}), this,
                 [this](const Result<Catalog> &catalog) {
                     if (!catalog)
                         setError(catalog.error().message);
                     else if (catalog->storeId.empty())
                         setError(fill(CompareColumn::tr("There is no store at %1"), spec().location));
                     else
                         read(*m_backend, m_catalog.emplace(*catalog), {});
                 });
    }

    std::optional<Connected> otherStore() const override
    {
        return m_catalog ? std::optional<Connected>({*m_backend, *m_catalog}) : std::nullopt;
    }

private:
    void attach(const ConnectOptions &options)
    {
        auto backend = connectBackend(m_lifecycle, options);
        if (!backend)
            return setError(backend.error().message);
        m_backend = std::move(*backend);
        connect(m_backend.get(), &Backend::changed, this, &CompareColumn::reload);
        ConnectionColumn::reload();
    }

    /// Of its app.
    std::optional<Catalog> m_catalog;
    Lifecycle m_lifecycle;
    std::unique_ptr<Backend> m_backend;
};

class FileColumn : public CompareColumn {
public:
    /// `kind` is that of the namespace that the file is compared with.
    FileColumn(const ColumnSpec &spec, std::optional<DocumentKind> kind) : CompareColumn(spec), m_kind(kind)
    {
        FileColumn::reload();
    }

    void reload() override
    {
        whenDone(QtConcurrent::run(&FileColumn::load, spec(), m_kind), this, [this](const Result<ContentPtr> &content) {
            if (!content)
                return setError(content.error().message);
            m_content = *content;
            setLoaded();
            emit replaced();
        });
    }

    std::optional<Document> document() const override { return m_content->document; }

    Snapshot items(const Snapshot &like) const override
    {
        std::vector<ItemPtr> items;
        items.reserve(m_content->items.size());
        for (const SourceItem &item : m_content->items)
            items.push_back(overlay(like.find(item.key), item));
        return Snapshot(items);
    }

    ItemPtr carried(const std::string &key, const ItemPtr &current) const override
    {
        const auto found = m_content->byKey.find(key);
        return found == m_content->byKey.end() ? nullptr : overlay(current, *found->second);
    }

    QString description() const override { return fill(CompareColumn::tr("read %1"), relativeTime(m_content->time)); }

private:
    struct Content {
        std::vector<SourceItem> items;
        std::unordered_map<std::string_view, const SourceItem *> byKey;
        std::optional<Document> document;
        Time time = currentTime();
    };
    using ContentPtr = std::shared_ptr<const Content>;

    static Result<ContentPtr> load(const ColumnSpec &spec, std::optional<DocumentKind> kind)
    {
        // Reading a pipe or a device might never end.
        if (const QFileInfo file(spec.location); file.exists() && !file.isFile())
            return fail(ErrorKind::Invalid, CompareColumn::tr("%1 is not a regular file"), spec.location);
        // Beside a document, a file is one too, in its own syntax, unless its name says that it is a table.
        if (const auto own = documentKindOfName(toUtf8(QFileInfo(spec.location).fileName()));
            kind && syntaxHasKeys(*kind) && formatOfFile(spec.location))
            kind = own;
        LETO_TRY(source, loadNamespace(kind, spec.location));
        const auto content = std::make_shared<Content>();
        if (kind && source.items.size() == 1 && source.items.front().key == DocumentKey) {
            content->document = Document::ofText(*kind, std::move(source.items.front().value));
            if (const std::optional<SyntaxFault> &fault = content->document->fault(); fault && syntaxHasKeys(*kind))
                return fail(ErrorKind::Invalid, CompareColumn::tr("%1, line %2: %3"), spec.location, fault->line,
                            fault->message);
            return ContentPtr(content);
        }
        content->items = std::move(source.items);
        for (const SourceItem &item : content->items)
            content->byKey.emplace(item.key, &item);
        return ContentPtr(content);
    }

    const std::optional<DocumentKind> m_kind;
    ContentPtr m_content;
};

CompareColumn *makeColumn(Workspace &workspace, Connections &connections, const ColumnSpec &spec,
                          const std::string &token)
{
    switch (spec.kind) {
    case ColumnKind::Release:
    case ColumnKind::Moment:
        return new ReleaseColumn(workspace, spec);
    case ColumnKind::File:
        return new FileColumn(spec, spec.address.documentKind(formAt(workspace.catalog(), spec.address, false)));
    case ColumnKind::Connection:
        return new ConnectionColumn(connections, spec, token);
    case ColumnKind::Namespace:
        break;
    }
    return new DraftColumn(workspace, spec);
}

} // namespace

ColumnPtr CompareColumn::open(Workspace &workspace, Connections &connections, const ColumnSpec &spec,
                              const std::string &token)
{
    return ColumnPtr(makeColumn(workspace, connections, spec, token));
}

bool CompareColumn::isText() const
{
    const std::optional<Document> own = document();
    return own && (own->stored().isEmpty() ? !syntaxHasKeys(own->kind()) : !own->hasKeys());
}

std::string CompareColumn::nameOf(const std::string &key) const
{
    return m_spec.section.empty() || !document() ? key : document()->keyIn(m_spec.section, key).value_or("");
}

std::optional<std::string> CompareColumn::keyNamed(const std::string &name) const
{
    if (hunkLineOf(name) && document())
        return std::nullopt;
    if (m_spec.section.empty())
        return name;
    std::string key(splitSection(name).key);
    return nameOf(key) == name ? std::optional(std::move(key)) : std::nullopt;
}

void CompareColumn::setLoaded()
{
    m_loaded = true;
    setError({});
}

void CompareColumn::setError(const QString &message)
{
    m_error = message;
    emit statusChanged();
}

void CompareColumn::setEdited(const std::string &key, bool isEdited)
{
    if (isEdited)
        m_editedKeys.insert(key);
    else
        m_editedKeys.erase(key);
}

} // namespace leto
