#pragma once

#include "app/desktop/compare/column_spec.h"
#include "app/desktop/workspace/workspace.h"
#include "core/client/comparing.h"
#include "core/document/document.h"

#include <unordered_set>

namespace leto {

class Connections;

/// One column of a comparison. It loads in the background, and follows its source as far as that can change.
class CompareColumn : public QObject {
    Q_OBJECT

public:
    /// `token` is for a server on another connection. Without one, a saved connection's own is used.
    static std::shared_ptr<CompareColumn> open(Workspace &workspace, Connections &connections, const ColumnSpec &spec,
                                               const std::string &token = {});

    const ColumnSpec &spec() const { return m_spec; }
    bool isLoaded() const { return m_loaded; }
    /// Why it could not be read, the last time that was tried; empty if it could. It keeps what it had.
    const QString &error() const { return m_error; }
    virtual void reload() = 0;

    /// Set if it is a document, or a section of one. For a draft, this is the released one.
    virtual std::optional<Document> document() const = 0;
    /// The same with the edits of its draft.
    virtual Result<Document> editedDocument() const { return *document(); }
    /// It is a document that has a text and no keys.
    virtual bool isText() const;
    /// The name in its namespace of a key of the column. Only in a section do the two differ.
    std::string nameOf(const std::string &key) const;
    /// The reverse. Nothing for a key of another section, and for a hunk.
    std::optional<std::string> keyNamed(const std::string &name) const;

    /// For a table. A file takes the comments and types that it does not express from `like`.
    virtual Snapshot items(const Snapshot &like) const = 0;
    /// What the key of that name holds here, once it is carried onto `current`. Null if it is absent here.
    virtual ItemPtr carried(const std::string &key, const ItemPtr &current) const = 0;
    /// False for a namespace that is neither stored nor drafted.
    virtual bool exists() const { return true; }
    /// A few words for the header, such as the release and its author.
    virtual QString description() const = 0;

    /// Null unless it is a namespace of this connection.
    virtual DraftPtr draft() const { return nullptr; }
    virtual bool isEditable() const { return false; }
    /// For a namespace of another connection, once that has answered.
    virtual std::optional<Connected> otherStore() const { return {}; }
    /// The past release that it shows.
    virtual std::optional<ReleaseNumber> pastRelease() const { return {}; }
    /// The keys that its draft changes, by their names there.
    const std::unordered_set<std::string> &editedKeys() const { return m_editedKeys; }

signals:
    /// isLoaded(), error() or description() may have changed.
    void statusChanged();
    /// Any of its items may have changed.
    void replaced();
    void keysChanged(const std::vector<std::string> &keys, bool byRelease);

protected:
    explicit CompareColumn(ColumnSpec spec) : m_spec(std::move(spec)) {}

    void setLoaded();
    void setError(const QString &message);
    void setEdited(const std::string &key, bool isEdited);
    void forgetEdits() { m_editedKeys.clear(); }

private:
    const ColumnSpec m_spec;
    bool m_loaded = false;
    QString m_error;
    std::unordered_set<std::string> m_editedKeys;
};

using ColumnPtr = std::shared_ptr<CompareColumn>;

} // namespace leto
