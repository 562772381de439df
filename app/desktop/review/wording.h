#pragma once

#include "core/formats/report/shown_change.h"
#include "core/model/records/release.h"

#include <QStringList>

/// What the pages that show a change say about it, as plain text.
namespace leto {

/// The first few lines, and how many more there are.
QString fewLines(QStringList lines);

/// What it takes a pass over a change to say.
struct ChangeSummary {
    std::string fingerprint{};
    QString suggestedTitle{};
    /// A warning, if it deletes much.
    QString deletions{};
    QString graySteps{};
};
ChangeSummary summaryOf(const ShownChange &shown);

QString describeReceipt(const Receipt &receipt);
/// The same in one short sentence, for a toast.
QString summariseReceipt(const Receipt &receipt);
/// For edits that were not copied to the drafts, which had their own.
QString describeKeptEdits(std::size_t keys);

} // namespace leto
