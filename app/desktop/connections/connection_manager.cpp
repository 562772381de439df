#include "app/desktop/connections/connection_manager.h"

#include "app/desktop/connections/connection_form.h"
#include "app/desktop/connections/connections.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/look/text_table.h"
#include "app/desktop/look/theme.h"

#include <QBoxLayout>
#include <QPushButton>

namespace leto {

ConnectionManager::ConnectionManager(Connections &connections, QString current, QWidget *parent)
    : QDialog(parent), m_connections(connections), m_current(std::move(current)),
      m_table(new TextTable("connections", tr("Connections"),
                            {{tr("Name"), 180}, {tr("Location")}, {tr("User"), 100}, {{}, 70}}))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Connections"));
    resize(760, 440);
    m_table->setFrameShape(QFrame::StyledPanel);
    m_table->setTextElideMode(Qt::ElideMiddle);
    auto *buttons = new QHBoxLayout;
    const auto addButton = [this, &buttons](const QString &text, auto handler) {
        auto *button = new QPushButton(text);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, handler);
        buttons->addWidget(button);
        return button;
    };
    const auto selected = [this] { return m_listed.at(m_table->selectedRow().value_or(0)); };
    const auto add = [this](ConnectionKind kind) {
        return [this, kind] {
            askForConnection(m_connections, kind, {}, this, [this](const auto &added) { connectTo(added); });
        };
    };
    addButton(tr("Add a server…"), add(ConnectionKind::Server));
    addButton(tr("Add a store…"), add(ConnectionKind::Store));
    addButton(tr("Add a PostgreSQL store…"), add(ConnectionKind::Database));
    buttons->addStretch();
    QHBoxLayout *addingOwn = std::exchange(buttons, new QHBoxLayout);
    addButton(tr("Add a git repository…"), add(ConnectionKind::Git));
    addButton(tr("Add an Apollo portal…"), add(ConnectionKind::Apollo));
    addButton(tr("Add a Nacos server…"), add(ConnectionKind::Nacos));
    buttons->addStretch();
    QHBoxLayout *adding = std::exchange(buttons, new QHBoxLayout);
    m_edit = addButton(tr("Edit…"), [this, selected] {
        const ConnectionSpec before = selected();
        askForConnection(m_connections, kindOf(before), before, this, [this, before](ConnectionSpec after) {
            after.name = before.name;
            if (before.location == m_current && (after != before || after.isDatabase()))
                connectTo(m_connections.at(after.location));
        });
    });
    m_remove = addButton(tr("Remove"), [this, selected] { m_connections.remove(selected().location); });
    buttons->addStretch();
    addButton(tr("Close"), [this] { reject(); });
    m_connect = addButton(tr("Connect"), [this, selected] { connectTo(selected()); });
    setButtonRole(m_connect, ButtonRole::Primary);

    QVBoxLayout *layout = columnIn(this);
    layout->setSpacing(12);
    layout->addLayout(addingOwn);
    layout->addLayout(adding);
    layout->addWidget(m_table);
    layout->addWidget(mutedLabel(tr("Each connection keeps its own drafts and tabs while you work on another.")));
    layout->addLayout(buttons);

    connect(m_table, &TextTable::selectedRowChanged, this, &ConnectionManager::updateButtons);
    connect(m_table, &TextTable::rowChosen, m_connect, &QPushButton::click);
    connect(&connections, &Connections::changed, this, &ConnectionManager::showConnections);
    showConnections();
    m_table->selectById(m_current);
    m_table->setFocus();
}

void ConnectionManager::showConnections()
{
    m_listed = m_connections.all();
    std::vector<TextTable::Row> rows;
    rows.reserve(m_listed.size());
    for (const ConnectionSpec &connection : m_listed) {
        rows.push_back({connection.location,
                        {connection.title(), connection.location, connection.user,
                         connection.location == m_current ? tr("in use") : QString()}});
    }
    m_table->setRows(std::move(rows));
}

void ConnectionManager::updateButtons()
{
    const auto row = m_table->selectedRow();
    const bool isCurrent = row && m_listed.at(*row).location == m_current;
    m_edit->setEnabled(row > 0U);
    m_remove->setEnabled(row > 0U && !isCurrent);
    m_remove->setToolTip(isCurrent ? tr("Connect to another first.")
                                   : tr("Forgets the connection and its sign-in. The store and your drafts stay."));
    m_connect->setEnabled(row && !isCurrent);
}

void ConnectionManager::connectTo(const ConnectionSpec &connection)
{
    accept();
    emit m_connections.switchRequested(connection);
}

} // namespace leto
