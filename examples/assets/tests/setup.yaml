now: 2026-03-02 09:00
people:
  ada: { roles: [admin] }
  mia: { roles: [asset_manager] }
  tom: { roles: [technician] }
  aud: { roles: [auditor] }
  ann: { roles: [employee] }
  bob: { roles: [employee] }
setup:
  - { create: settings, as: settings, values: { name: Settings } }
  - { by: mia, create: location, as: store, values: { name: Store } }
  - { by: mia, create: location, as: office, values: { name: Office } }
  - { by: mia, create: location, as: lab, values: { name: Lab } }
  - { by: mia, update: ann, values: { location: office } }
  - { by: mia, create: status_label, as: ready, values: { name: Ready, deployable: true } }
  - { by: mia, create: status_label, as: broken, values: { name: Broken } }
  - { by: mia, create: category, as: computers, values: { name: Computers } }
  - by: mia
    create: model
    as: book
    values: { name: Book 14, category: computers, lifetime_months: 48, write_off_months: 36, floor_value: 120 }
  - { by: mia, create: model, as: hub, values: { name: Hub, category: computers } }
  - { by: mia, create: asset, as: laptop, values: { model: book, status: ready, home: store } }
  - { by: mia, create: asset, as: dock, values: { model: hub, status: ready, home: store } }
