#pragma once

#include "app/desktop/workspace/draft_table.h"

namespace leto {

/// The last submit that was sent, or about to be, and is not known to have landed.
struct Attempt {
    std::string changeId{};
    std::string fingerprint{};

    bool operator==(const Attempt &) const = default;
};

/// Text typed into the text view that is not in the rows yet, or for a document that cannot be read. The edit is the
/// difference between the two.
struct TypedText {
    QString before{};
    QString after{};

    bool isEmpty() const { return before == after; }
    bool operator==(const TypedText &) const = default;
};

/// Everything that is kept of a draft between runs.
struct DraftFile {
    /// Backend::location(), which stands for the store until that has an id.
    QString location{};
    std::string storeId{};
    /// Empty if the draft creates its namespace.
    std::string namespaceId{};
    Address address{};
    DocumentForm form{};
    Time saved{};
    Origin origin = Origin::Edit;
    Attempt attempt{};
    TypedText text{};
    std::vector<SavedRow> rows{};

    bool isEmpty() const { return rows.empty() && text.isEmpty(); }
    bool operator==(const DraftFile &) const = default;
};

QByteArray encodeDraft(const DraftFile &draft);
/// Refuses what is damaged, is no draft, or comes from a newer Leto.
Result<DraftFile> decodeDraft(const QByteArray &bytes);

} // namespace leto
