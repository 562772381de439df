#include "app/desktop/shell/sample.h"

#include "app/desktop/workspace/workspace.h"
#include "core/compare/document_edits.h"
#include "core/formats/files.h"
#include "core/model/change/compose.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>

// Q_INIT_RESOURCE cannot be used inside a namespace.
static void initSampleResource()
{
    Q_INIT_RESOURCE(sample);
}

namespace leto {
namespace {

/// The namespaces of the sample by address.
using SampleState = std::map<std::string, Snapshot>;

/// A document is made from a file, in which {app} and {env} stand for its own, and then has keys set.
void applySampleTextEdit(const Address &address, Snapshot &stored, const QJsonValue &edit)
{
    if (edit["file"].isString()) {
        QString text = toQString(readFile(":/sample/" + edit["file"].toString()).value_or(""));
        text.replace("{app}", toQString(address.app)).replace("{env}", toQString(address.env));
        stored = Document::ofText(DocumentKind::Yaml, toUtf8(text)).stored();
    }
    const Document current(DocumentKind::Yaml, stored);
    std::vector<SourceItem> items;
    const QJsonArray rows = edit["set"].toArray();
    for (const QJsonValue row : rows)
        items.push_back({toUtf8(row[0].toString()), toUtf8(row[1].toString())});
    if (const Result<DocumentMerge> merged =
            mergeDocument(address, current, diffSourceKeys(current, std::move(items), Prune::No)))
        stored = merged->merged.stored();
}

/// A row is a key and a value, then the type and the comment if the key is new.
void applySampleEdit(Snapshot &items, const QJsonValue &edit)
{
    const auto textOf = [](const QJsonValue &value) { return toUtf8(value.toString()); };
    const QJsonArray rows = edit["set"].toArray();
    for (const QJsonValue row : rows) {
        SourceItem item{textOf(row[0]), textOf(row[1])};
        if (row[2].isString()) {
            item.type = fromName<ValueType>(textOf(row[2]));
            item.comment = textOf(row[3]);
        }
        items.put({overlay(items.find(item.key), item), nullptr});
    }
    for (const QString &key : edit["delete"].toVariant().toStringList())
        items.remove(toUtf8(key));
}

Change sampleChange(const Catalog &catalog, const QJsonValue &step, SampleState &released)
{
    SampleState edited;
    const QJsonArray edits = step["edits"].toArray();
    for (const QJsonValue edit : edits) {
        for (const QString &place : edit["in"].toVariant().toStringList()) {
            const std::string address = toUtf8(place);
            Snapshot &items = edited.try_emplace(address, released[address]).first->second;
            if (const Address parsed = *Address::parse(address); parsed.documentKind())
                applySampleTextEdit(parsed, items, edit);
            else
                applySampleEdit(items, edit);
        }
    }
    std::vector<ItemChangeSet> sets;
    for (const auto &[place, items] : edited) {
        const Address address = *Address::parse(place);
        std::vector<Entry> entries = diff(std::exchange(released[place], items), items);
        const NamespaceInfo *info = catalog.find(address);
        sets.push_back(info ? editOf(*info, std::move(entries)) : creationOf(address, std::move(entries)));
    }
    return makeChange(catalog, std::move(sets), toUtf8(step["title"].toString()));
}

void submitSampleSteps(Workspace &workspace, QObject *context, QJsonArray steps, SampleState released,
                       std::function<void(Result<Address>)> done)
{
    if (steps.isEmpty()) {
        done(Address{"shop", "dev"});
        return;
    }
    Change change = sampleChange(workspace.catalog(), steps.takeAt(0), released);
    whenDone(workspace.submit(std::move(change)), context,
             [&workspace, context, steps, released, done = std::move(done)](const Result<Receipt> &receipt) {
                 if (receipt)
                     submitSampleSteps(workspace, context, steps, released, done);
                 else
                     done(Failure(receipt.error()));
             });
}

} // namespace

void addSample(Workspace &workspace, QObject *context, std::function<void(Result<Address>)> done)
{
    initSampleResource();
    QFile file(":/sample/sample.json");
    if (!file.open(QIODevice::ReadOnly))
        return done(
            fail(ErrorKind::Unavailable, QObject::tr("Cannot read %1: %2"), file.fileName(), file.errorString()));
    submitSampleSteps(workspace, context, QJsonDocument::fromJson(file.readAll()).array(), {}, std::move(done));
}

} // namespace leto
