from boostviz.ui.data.uploads import File, Uploads

SPLIT = {"test_share": 0.25, "seed": 0}


def table(name, rows, last=lambda i: "ab"[i % 2]):
    lines = [f"{i * 7 % 11},{'uv'[i % 3 > 0]},{'pq'[i % 5 > 1]},{last(i)}" for i in range(rows)]
    return File(name, "\n".join(["size,town,group,last", *lines]).encode())


def test_a_test_file_waits_for_the_answer_about_its_training_file():
    def price(i):
        return i * 0.37

    first = Uploads().with_source(table("first.csv", 40)).settled(**SPLIT)
    asked = first.with_source(table("second.csv", 60, price)).settled(**SPLIT)
    waiting = asked.with_test(table("test.csv", 30, price)).settled(**SPLIT)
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
