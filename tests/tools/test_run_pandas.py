import pandas as pd
import pytest
from pydantic import ValidationError

from tools.context import DATA_DIR
from tools.errors import Denied, NotFound
from tools.run_pandas import MAX_CHARACTERS


@pytest.fixture
def run(call):
    return lambda expression: call("run_pandas", {"expression": expression})


@pytest.mark.parametrize(
    "expression",
    [
        "len(orders)",
        "orders.shape[0]",
        "len(orders[(orders.city == 'Seoul') & ~(orders['total'] < 50)])",
        "orders[orders.status.isin(['returned', 'cancelled'])].total.sum()",
        "orders.loc[orders.ordered_on >= '2026-03-01', 'total'].max()",
        "orders.groupby('product')['quantity'].sum().idxmax()",
        "orders.groupby(['city', 'status']).size().max()",
        "orders.sort_values(['total', 'order_id'], ascending=[False, False]).iloc[0]['order_id']",
        "orders.nlargest(3, 'total').total.iloc[-1]",
        "(orders.total / orders.quantity).median()",
        "round(orders.total.mean(), 2)",
        "orders['product'].str.contains('DESK', case=False).sum()",
        "orders.ordered_on.str.startswith('2026-02').sum()",
        "orders.quantity.between(2, 3).sum() * 100 / len(orders)",
        "orders.status.value_counts()['delivered']",
        "len(orders.city.unique().tolist())",
    ],
)
def test_the_interpreter_agrees_with_python(expression, run):
    assert run(expression) == str(eval(expression, {"orders": pd.read_csv(DATA_DIR / "en" / "orders.csv")}))


def test_groups_keep_their_labels_and_rows_their_header(run):
    assert run("orders.groupby('quantity').size()").startswith("1,")
    assert run("orders[['order_id', 'status']].head(1)") == "order_id,status\nORD-1001,delivered"


@pytest.mark.parametrize(
    "expression",
    [
        "orders.to_csv('out.csv')",
        "orders.agg('to_csv', path_or_buf='out.csv')",
        "orders.apply('to_csv', path_or_buf='out.csv')",
        "orders.groupby('city').transform('sum')",
        "orders.query('total > 5')",
        "orders.sort_values('total', inplace=True)",
        "orders.sort_values(**{'by': 'total'})",
        "orders.__class__",
        "open('out.csv', 'w')",
        "[x for x in orders]",
        "lambda: 1",
        "orders = 1",
        "orders[",
        "orders.groupby('city')",
        "orders.city.mean()",
        "1 / 0",
        "2 ** 3",
        "'a' * 3",
        "[1] * 3",
        "orders.city * 3",
        "round(1, -99)",
        "orders.city.str.contains('(a+)+')",
        "orders[['city', 'city']]",
        "orders.loc[orders.quantity]",
        "orders.groupby('city').size() + orders.groupby('status').size()",
        "orders" + ".head()" * 21,
    ],
)
def test_anything_else_is_denied(expression, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Denied):
        run(expression)
    assert not (tmp_path / "out.csv").exists()


@pytest.mark.parametrize(
    "expression", ["orders[orders.total < 0]", "orders[orders.total < 0].total.mean()", "orders['price']"]
)
def test_nothing_found(expression, run):
    with pytest.raises(NotFound):
        run(expression)


def test_sizes_are_capped(run):
    assert run("orders").endswith("[Cut: the first 20 of 300 rows.]")
    assert run("orders.order_id.sum()")[MAX_CHARACTERS:] == "\n[Cut: the first 2000 characters.]"
    with pytest.raises(ValidationError):
        run("1" * 301)
