import gc
import weakref

from boostviz.ui.upload.uploads import File, ServerFull, Uploads

SPLIT = {"test_share": 0.25, "seed": 0}


def table(name, rows, last=lambda i: "ab"[i % 2]):
    lines = [f"{i * 7 % 11},{'uv'[i % 3 > 0]},{'pq'[i % 5 > 1]},{last(i)}" for i in range(rows)]
    return File(name, "\n".join(["size,town,side,class", *lines]).encode())


def test_a_test_file_waits_for_the_answer_about_its_training_file():
    def code(i):
        return f"c{i}"

    first = Uploads().with_source(table("first.csv", 40)).settled(**SPLIT)
    asked = first.with_source(table("second.csv", 60, code)).settled(**SPLIT)
    waiting = asked.with_test(table("test.csv", 30, code)).settled(**SPLIT)
    assert waiting.loaded is first.loaded
    answered = waiting.trying(waiting.attempt.told("label", "town")).settled(**SPLIT)
    assert (len(answered.loaded.data.X), len(answered.loaded.data.X_test)) == (60, 30)
    assert answered.settled(**SPLIT) is answered


def test_a_new_split_or_label_does_not_parse_the_file_again():
    first = Uploads().with_source(table("first.csv", 40)).settled(**SPLIT)
    request = first.loaded.request.told("positive", "a").told("label", "town")
    second = first.trying(request).settled(test_share=0.5, seed=0)
    assert second.loaded.table is first.loaded.table
    assert (len(second.loaded.data.X), set(second.loaded.data.classes)) == (20, {"u", "v"})


def test_options_outlast_a_new_name_and_only_a_new_name_leaves_the_data_as_it_was():
    def told(uploads, option, value):
        return uploads.trying(uploads.latest.told(option, value)).settled(**SPLIT)

    first = Uploads().with_source(table("first.csv", 40)).settled(**SPLIT)
    named = told(first, "rename", {"town": " home  town ", "size": "mass"})
    assert named.differs_only_in_names(first)
    assert not named.settled(test_share=0.5, seed=0).differs_only_in_names(first)
    changed = told(told(named, "label", "home town"), "use", {"mass": False})
    assert not changed.differs_only_in_names(named)
    again = told(changed, "rename", {"town": "place", "size": "size"})
    assert again.loaded.data.feature_names == ("side is q", "class is b")
    assert again.loaded.arguments["label"] == again.loaded.data.reading.label == "place"
    assert again.loaded.request.with_guesses({}).options == {"rename": {"town": "place"}}
    refused = told(again, "rename", {"size": "place"})
    assert refused.loaded is again.loaded
    assert "another column has that name" in str(refused.refusal)


def test_a_replaced_file_is_freed():
    uploads = Uploads().with_source(table("first.csv", 40)).settled(**SPLIT)
    first = [weakref.ref(held) for held in (uploads.loaded.data, uploads.loaded.request.source)]
    uploads = uploads.with_source(table("second.csv", 60)).settled(**SPLIT)
    gc.collect()
    assert len(uploads.loaded.data.X) == 45
    assert [held() for held in first] == [None, None]


def test_a_visitor_waits_while_others_fill_the_memory():
    def visitor(limit):
        return Uploads(memory_limit=limit).with_source(table("rows.csv", 4000)).settled(**SPLIT)

    gc.collect()
    assert "MB of memory" in str(visitor(100_000).refusal)
    first, second = visitor(700_000), visitor(700_000)
    assert first.loaded
    assert isinstance(second.refusal, ServerFull)
    del first
    gc.collect()
    assert second.trying(second.attempt).settled(**SPLIT).loaded
