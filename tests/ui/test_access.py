from toolcall_lab.ui.markup import details, plain


def test_text_cannot_become_markup():
    assert (
        str(details("<b>", "<i>", classes='"x'))
        == '<details class="&#34;x"><summary>&lt;b&gt;</summary>&lt;i&gt;</details>'
    )
    assert plain("order_id __init__ [a](b)") == r"order_id \_\_init\_\_ \[a\]\(b\)"
