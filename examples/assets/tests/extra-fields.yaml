setup:
  - { by: mia, create: value_format, as: digits, values: { name: IMEI, pattern: "[0-9]{15}", example: "490154203237518" } }
  - { by: mia, create: model, as: phone, values: { name: Phone, category: computers } }
  - { by: mia, create: extra_field, as: imei, values: { model: phone, name: IMEI, format: digits, required: true, unique: true } }
  - { by: mia, create: extra_field, as: colour, values: { model: phone, name: Colour } }
  - { by: mia, create: extra_field, as: pin, values: { model: phone, name: PIN, secret: true } }
  - by: mia
    create: asset
    as: mobile
    values:
      model: phone
      status: ready
      details: [{ field: imei, value: "111111111111111" }, { field: colour, value: Black }, { field: pin, value: "7391" }]
scenarios:
  S20 An asset takes the extra fields of its model, and no others:
    - { by: mia, choices: detail.field, values: { asset: mobile }, count: 3 }
    - { by: mia, update: laptop, values: { details: [{ field: colour, value: Red }] }, error: BAD_VALUE }
    - { by: mia, update: mobile, values: { model: hub }, error: DETAILS_OF_OLD_MODEL }
    - { by: mia, update: mobile, values: { model: hub, details: [] } }

  S20 A required field cannot be left out or removed:
    - { by: mia, create: asset, values: { model: phone, status: ready }, error: DETAIL_MISSING, message: IMEI }
    - { by: mia, list: detail, filter: field == $imei, as: number }
    - { by: mia, delete: number, error: DETAIL_MISSING }

  S20 Only a unique field refuses a value that another asset has:
    - by: mia
      create: asset
      values: { model: phone, status: ready, details: [{ field: imei, value: "111111111111111" }] }
      error: DETAIL_TAKEN
      message: AST-00003
    - by: mia
      create: asset
      values: { model: phone, status: ready, details: [{ field: imei, value: "222222222222222" }, { field: colour, value: Black }] }

  S20 A field is given once:
    - { by: mia, create: detail, values: { asset: mobile, field: colour, value: Red }, error: DETAIL_TWICE }

  S20 A value must have the field's format:
    - by: mia
      create: asset
      values: { model: phone, status: ready, details: [{ field: imei, value: 12-34 }] }
      error: DETAIL_FORMAT
      message: IMEI must look like 490154203237518
    - { by: mia, update: digits, values: { pattern: "[0-9]{14}" }, error: BAD_EXAMPLE }
    - { by: aud, list: value_format, expect: [digits] }

  S20 Only asset managers see a secret value:
    - { by: mia, list: detail, filter: value == '7391', count: 1 }
    - { by: tom, list: detail, filter: value == '7391', count: 0 }
    - { by: tom, read: mobile, expect: { details: [{ field: imei }, { field: colour }] } }
    - { by: tom, run: check_out, record: mobile, input: { person: ann } }
    - { by: ann, read: mobile, hidden: [details] }

  S20 A technician cannot add extra fields:
    - { by: tom, create: extra_field, values: { model: phone, name: Case }, error: FORBIDDEN }
