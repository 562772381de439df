#pragma once

#include "core/formats/format.h"
#include "tests/support/testing.h"

namespace leto::test {

/// "a=1|b=2 #comment :number", with the fields that are set; or "refused: " and the message.
QString shown(const Result<Source> &source);
QString shown(std::span<const SourceItem> items);
/// One line for each notice.
QString noticesOf(const Result<Source> &source);

std::vector<ItemPtr> itemsOf(const Source &source);

// These draw from RapidCheck, so they work only inside a property.

/// Valid text made of the pieces that formats treat specially.
std::string awkwardText();
/// Valid items with unique keys. With `hasVariableKeys`, the keys are names that a shell accepts.
std::vector<ItemPtr> awkwardItems(bool hasVariableKeys = false);

} // namespace leto::test

#define QVERIFY_HAS(text, fragment)                                                                                    \
    do {                                                                                                               \
        const QString &letoText = (text);                                                                              \
        QVERIFY2(letoText.contains(fragment), qUtf8Printable(letoText));                                               \
    } while (false)
