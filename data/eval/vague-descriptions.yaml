# What a hurried author might write in place of each tool's description.
lookup_order_status: Looks up a record.
calculate_due_date: Does a calculation.
search_company_faq: Searches for information.
read_project_note: Gets the contents.
get_product_info: Returns details about an item.
get_weather: Gets the latest data.
