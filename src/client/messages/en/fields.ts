export const fields = {
  field: {
    yes: 'Yes',
    no: 'No',
    empty: 'Empty',
    choose: 'Choose…',
    search: 'Search…',
    searching: 'Searching…',
    noMatch: 'Nothing matches',
    keepTyping: 'Type to narrow the list',
    automatic: 'Automatic',
    clear: (label: string): string => `Clear ${label}`,
    another: 'Add another',
    nth: (label: string, position: number): string => `${label} ${position}`,
    calendar: 'Choose from a calendar',
    notANumber: (label: string, example: string): string => `${label} must be a number, such as ${example}.`,
    notADate: (label: string, example: string): string => `${label} must be a date, such as ${example}.`,
    notATime: (label: string, example: string): string => `${label} must be a time, such as ${example}.`,
    notADatetime: (label: string, example: string): string =>
      `${label} must be a date and time, such as ${example}.`,
    dateParts: { day: 'dd', month: 'mm', year: 'yyyy' },
    timeParts: 'hh:mm',
  },
};
