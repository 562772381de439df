#pragma once

#include "app/desktop/look/exact_text_edit.h"
#include "core/document/document.h"

namespace leto {

/// Where each key of a draft's text stands in an editor, and which row it is. It can be made on any thread.
class KeyIndex {
public:
    struct Key {
        /// In the text.
        std::string name;
        /// Among the rows, which have the names of the release.
        std::string row;
        int line = 0;
        TextPlace valueBegin{};
        TextPlace valueEnd{};
    };

    KeyIndex() = default;
    KeyIndex(const Document &released, const Document &edited);

    /// The key that is written there, or else the next one, or else the last. Null if there is none.
    const Key *at(TextPlace place) const;
    /// Null if the text does not have it.
    const Key *ofRow(std::string_view row) const;

private:
    /// In the order of their values.
    std::vector<Key> m_keys;
};

} // namespace leto
